package io.github.validatedcsv.internal.contract;

/** What becomes of a bad record. */
public enum Mode {
  PERMISSIVE,
  DROPMALFORMED,
  FAILFAST
}
