package io.github.validatedcsv.internal.token;

/** How a file writes a quote inside quotes. */
public enum Dialect {
  /** With a backslash, which it also doubles. */
  SPARK,
  /** Twice, as RFC 4180 has it. */
  RFC,
  UNKNOWN
}
