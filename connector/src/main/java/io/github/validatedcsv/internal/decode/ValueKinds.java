package io.github.validatedcsv.internal.decode;

import io.github.validatedcsv.internal.contract.ValueOptions;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Says what a text is when nothing is declared: the built-in reader's guess, if it alters nothing.
 */
public final class ValueKinds {
  /** The kinds of value that inference tells apart. */
  public enum Kind {
    NUMBER,
    /** NaN or an infinity. */
    SPECIAL_NUMBER,
    DATE,
    /** A timestamp that names no zone. */
    LOCAL_TIMESTAMP,
    TIMESTAMP,
    TIME,
    BOOLEAN,
    STRING
  }

  /**
   * A kind with its value; a number is a {@code BigDecimal}, the others are as Catalyst has them.
   */
  public record Classified(Kind kind, Object value) {}

  private static final Pattern PHONE_NUMBER = Pattern.compile("\\+\\d{7,}");
  private static final Pattern ISO_DATE = Pattern.compile("[+-]?\\d{4,}-\\d\\d-\\d\\d");
  private static final Pattern SLASHED_DATE = Pattern.compile("^[+-]?\\d+(/|-\\d+/)");
  private static final Pattern PAST_MICROS = Pattern.compile("[.,]\\d{6}0*[1-9]");

  private static final Pattern LEGACY_TIMESTAMP =
      Pattern.compile(".*T.*\\.\\d+(Z|[+-]\\d\\d:\\d\\d)");
  private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d?:.*");

  /**
   * Which kinds a session wants.
   *
   * @param localTimestamps whether a timestamp with no zone is a {@code TIMESTAMP_NTZ}
   * @param timeType the type for a time of day, where Spark has one and it is turned on
   */
  public record Preferences(boolean dates, boolean localTimestamps, @Nullable DataType timeType)
      implements Serializable {}

  private final ValueOptions options;
  private final Preferences preferences;
  private final @Nullable ValueParser times;
  private final NumberSyntax numbers;
  private final ValueParser doubles;
  private final ValueParser booleans;
  private final ValueParser dates;
  private final ValueParser timestamps;
  private final ValueParser localTimestamps;

  public ValueKinds(ValueOptions options, Preferences preferences) {
    this.options = options;
    this.preferences = preferences;
    DataType timeType = preferences.timeType();
    times = timeType == null ? null : Decoders.parser(timeType, options, false);
    numbers = new NumberSyntax(options);
    doubles = new FloatingParser(DataTypes.DoubleType, options, false);
    booleans = new BooleanParser(options);
    dates = Decoders.parser(DataTypes.DateType, options, false);
    timestamps = Decoders.parser(DataTypes.TimestampType, options, false);
    localTimestamps = Decoders.parser(DataTypes.TimestampNTZType, options, false);
  }

  public Classified classify(String written) {
    String text = written.strip();
    String number = numbers.normalise(numbers.bare(text), numbers.groups());
    if (doubles.parse(text) instanceof Double value && !Double.isFinite(value)) {
      return new Classified(Kind.SPECIAL_NUMBER, value);
    }
    // A leading zero makes it a code, or a date such as 01022024.
    if (number != null && !hasLeadingZero(number) && !PHONE_NUMBER.matcher(text).matches()) {
      return new Classified(Kind.NUMBER, new BigDecimal(number));
    }
    Classified temporal = classifyTemporal(text);
    if (temporal != null) {
      return temporal;
    }
    return booleans.parse(written) instanceof Boolean value
        ? new Classified(Kind.BOOLEAN, value)
        : new Classified(Kind.STRING, written);
  }

  private static boolean hasLeadingZero(String number) {
    int start = number.startsWith("-") ? 1 : 0;
    return number.startsWith("0", start) && NumberSyntax.digitsEnd(number, start) > start + 1;
  }

  private @Nullable Classified classifyTemporal(String text) {
    if (preferences.dates()
        && (options.dateFormat() != null || ISO_DATE.matcher(text).matches())
        && dates.parse(text) instanceof Integer day) {
      return new Classified(Kind.DATE, day);
    }
    if (PAST_MICROS.matcher(text).find()) {
      return null;
    }
    if (times != null
        && (options.timeFormat() != null || TIME_OF_DAY.matcher(text).matches())
        && times.parse(text) instanceof Long nanos) {
      return new Classified(Kind.TIME, nanos);
    }
    // These are read as timestamps where one is declared, but the built-in reader infers none.
    boolean unusual =
        SLASHED_DATE.matcher(text).find()
            || (options.legacyTimeParser() && !LEGACY_TIMESTAMP.matcher(text).matches());
    if (preferences.localTimestamps()
        && (options.timestampNtzFormat() != null || !unusual)
        && localTimestamps.parse(text) instanceof Long micros) {
      return new Classified(Kind.LOCAL_TIMESTAMP, micros);
    }
    return (options.timestampFormat() != null || !unusual)
            && timestamps.parse(text) instanceof Long micros
        ? new Classified(Kind.TIMESTAMP, micros)
        : null;
  }
}
