package io.github.validatedcsv.error;

/** Why a record is bad. The names are public: they appear in columns, counts and the store. */
public enum FaultCode {
  TOO_FEW_FIELDS,
  TOO_MANY_FIELDS,
  MALFORMED_QUOTE,
  AMBIGUOUS_QUOTE,
  INVALID_ENCODING,
  RECORD_TOO_LARGE,
  REPEATED_HEADER,
  HEADER_MISMATCH,
  INVALID_VALUE,
  OUT_OF_RANGE,
  PRECISION_LOSS,
  NULL_VALUE,
  TOO_LONG,
  RULE_VIOLATION,
  DUPLICATE_KEY,
  FILE_REJECTED
}
