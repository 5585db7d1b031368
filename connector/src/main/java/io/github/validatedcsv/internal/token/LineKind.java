package io.github.validatedcsv.internal.token;

/** What a physical line holds. */
public enum LineKind {
  CONTENT,
  COMMENT,
  BLANK,
  BARE_SEPARATORS
}
