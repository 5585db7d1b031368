package io.github.validatedcsv.internal.spark.bridge;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.catalyst.util.DateTimeFormatterHelper$;
import org.apache.spark.sql.catalyst.util.DateTimeUtils$;
import org.apache.spark.sql.catalyst.util.TimestampFormatter$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple3;

/** The calls into Spark's internal parsers. */
public final class SparkParsing {
  /** A date and time as written, with its zone if it names one. */
  public record Moment(LocalDateTime local, @Nullable ZoneId zone) {
    /** Stands for one that is well spelt but not in the calendar or on the clock. */
    public static final Moment IMPOSSIBLE = new Moment(LocalDateTime.MIN, null);
  }

  private SparkParsing() {}

  /** The formatter that Spark makes of a pattern. Throws Spark's own error for a bad pattern. */
  public static DateTimeFormatter formatter(String pattern, Locale locale) {
    TimestampFormatter$.MODULE$.apply(pattern, ZoneOffset.UTC, true);
    DateTimeFormatterHelper$ helper = DateTimeFormatterHelper$.MODULE$;
    return helper.buildFormatter(helper.convertIncompatiblePattern(pattern, true), locale, true);
  }

  /** A text in the grammar of Spark's timestamp literals, or null. */
  public static @Nullable Moment moment(String text) {
    Tuple3<int[], Option<ZoneId>, Object> parsed;
    try {
      parsed = DateTimeUtils$.MODULE$.parseTimestampString(UTF8String.fromString(text));
    } catch (DateTimeException | IllegalArgumentException unknownZone) {
      return null;
    }
    int[] parts = parsed._1();
    boolean exists =
        parts.length > 0
            && parts[1] >= 1
            && parts[1] <= 12
            && parts[2] >= 1
            && parts[2] <= Month.of(parts[1]).length(Year.isLeap(parts[0]))
            && parts[3] < 24
            && parts[4] < 60
            && parts[5] < 60;
    if (!exists) {
      return parts.length > 0 ? Moment.IMPOSSIBLE : null;
    }
    return new Moment(
        LocalDateTime.of(
            parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6] * 1000),
        parsed._2().isEmpty() ? null : parsed._2().get());
  }

  /** The built-in reader's converter, for types too rare to have a parser of their own. */
  public static Function<String, @Nullable Object> converter(
      DataType type, Map<String, String> settings, ZoneId zone) {
    return new UnivocityParser(new StructType(), csvOptions(settings, zone))
            .makeConverter("value", type, true)
        ::apply;
  }

  /** Splits a line as the built-in reader does under {@code unescapedQuoteHandling}. */
  public static Function<String, @Nullable List<@Nullable String>> lenientParser(
      Map<String, String> settings) {
    CsvParserSettings parserSettings = csvOptions(settings, ZoneOffset.UTC).asParserSettings();
    parserSettings.setNullValue(null);
    CsvParser parser = new CsvParser(parserSettings);
    return line -> {
      try {
        String[] fields = parser.parseLine(line);
        return fields == null ? null : Arrays.<@Nullable String>asList(fields);
      } catch (TextParsingException refused) {
        return null;
      }
    };
  }

  private static CSVOptions csvOptions(Map<String, String> settings, ZoneId zone) {
    return new CSVOptions(ScalaInterop.scalaMap(settings), false, zone.getId(), "");
  }
}
