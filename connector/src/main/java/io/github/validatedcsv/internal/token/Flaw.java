package io.github.validatedcsv.internal.token;

/** What can be wrong with a record before any value is looked at. Each comes with one number. */
public enum Flaw {
  /** With the number of fields found. */
  FIELD_COUNT,
  /** This and the following come with the field concerned, from 0. */
  UNCLOSED_QUOTE,
  TEXT_AFTER_QUOTE,
  LOST_SEPARATOR,
  INVALID_ENCODING,
  FIELD_TOO_LONG,
  /** This and the following concern the whole record. */
  TOO_LARGE,
  AMBIGUOUS_ESCAPE,
  REPEATED_HEADER
}
