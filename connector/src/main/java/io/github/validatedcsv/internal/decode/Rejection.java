package io.github.validatedcsv.internal.decode;

import io.github.validatedcsv.error.FaultCode;
import org.apache.spark.sql.types.DataType;

/**
 * Why a text is not a value of a type.
 *
 * @param explanation worded to follow the text: {@code is not an INT}
 */
public record Rejection(FaultCode code, String explanation) {
  /** Says that the text is not of the type at all, with a remedy if there is a likely one. */
  static Rejection invalid(DataType type, String remedy) {
    String name = type.sql();
    String article = name.startsWith("I") ? "an " : "a ";
    return new Rejection(FaultCode.INVALID_VALUE, "is not " + article + name + remedy);
  }

  static Rejection mayBeThousands(DataType type) {
    return invalid(type, ": its point may group thousands: set locale");
  }

  static Rejection placeholder(DataType type) {
    return invalid(type, ": if it stands for no value, add it to nullValues");
  }

  static Rejection outOfRange(DataType type) {
    return new Rejection(FaultCode.OUT_OF_RANGE, "is out of range for " + type.sql());
  }
}
