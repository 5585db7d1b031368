package io.github.validatedcsv.internal.wording;

import io.github.validatedcsv.error.FaultCode;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing wrong with one record.
 *
 * @param value the offending text, cut to {@link #MAX_VALUE_LENGTH} characters
 * @param explanation what is wrong, worded to follow the value: {@code is not an INT}
 */
public record Fault(
    FaultCode code,
    @Nullable String column,
    @Nullable String rule,
    @Nullable String value,
    String explanation)
    implements Serializable {

  public static final int MAX_VALUE_LENGTH = 1000;
  private static final int MAX_FAULTS_IN_REASON = 10;
  private static final int MAX_NAME_LENGTH = 128;

  public Fault {
    value = value == null ? null : Wording.shorten(value, MAX_VALUE_LENGTH);
  }

  /** A fault of the record as a whole. */
  public static Fault ofRecord(FaultCode code, String explanation) {
    return new Fault(code, null, null, null, explanation);
  }

  /** The fault of a NOT NULL column that has no value. */
  public static Fault ofMissingValue(String column) {
    return new Fault(FaultCode.NULL_VALUE, column, null, null, "has no value but is NOT NULL");
  }

  /** One readable line, such as {@code qty: "two" is not an INT}. */
  public String message() {
    String subject = rule != null ? "rule " + rule : column;
    if (subject == null) {
      return explanation;
    }
    String name = Wording.escape(Wording.shorten(subject, MAX_NAME_LENGTH));
    return value == null || rule != null
        ? name + ": " + explanation
        : name + ": " + Wording.quote(value) + " " + explanation;
  }

  /** The messages of a record's faults on one line of bounded length. */
  public static String reason(List<Fault> faults) {
    if (faults.size() == 1) {
      return faults.get(0).message();
    }
    int hidden = faults.size() - MAX_FAULTS_IN_REASON;
    return faults.stream()
        .limit(MAX_FAULTS_IN_REASON)
        .map(Fault::message)
        .collect(Collectors.joining("; ", "", hidden > 0 ? "; and " + hidden + " more" : ""));
  }
}
