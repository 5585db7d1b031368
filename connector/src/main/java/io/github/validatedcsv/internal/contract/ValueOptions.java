package io.github.validatedcsv.internal.contract;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * How the text of one column becomes values. A null means that the option is not set.
 *
 * @param trueValues lower-case words for true, beside {@code true} itself
 * @param defaultFormatFallback whether a value that misses its format may use the default one
 */
public record ValueOptions(
    String nullValue,
    String emptyValue,
    String nanValue,
    String positiveInfinity,
    String negativeInfinity,
    Set<String> trueValues,
    Set<String> falseValues,
    boolean allowRounding,
    @Nullable Locale locale,
    ZoneId zone,
    @Nullable String dateFormat,
    @Nullable String timestampFormat,
    @Nullable String timestampNtzFormat,
    @Nullable String timeFormat,
    @Nullable Long twoDigitYearStart,
    @Nullable Boolean defaultFormatFallback,
    boolean legacyTimeParser)
    implements Serializable {

  /** The settings of the column whose options end in {@code suffix}; empty for all others. */
  static ValueOptions from(OptionValues values, String suffix, boolean legacyTimeParser) {
    Function<String, String> own =
        name -> values.text(name + suffix) != null ? name + suffix : name;
    Set<String> trueValues = words(values.text("trueValues", ""));
    Set<String> falseValues = words(values.text("falseValues", ""));
    if (!Collections.disjoint(trueValues, falseValues)) {
      values.fault("trueValues and falseValues must not share a word");
    }
    return new ValueOptions(
        values.text(own.apply("nullValue"), ""),
        values.text("emptyValue", ""),
        values.text("nanValue", "NaN"),
        values.text("positiveInf", "Inf"),
        values.text("negativeInf", "-Inf"),
        trueValues,
        falseValues,
        values.flag("allowRounding", false),
        values.convert(own.apply("locale"), "a language tag such as de-DE", ValueOptions::localeOf),
        Objects.requireNonNullElse(
            values.convert(
                "timeZone", "a zone such as Europe/Paris or +02:00", ValueOptions::zoneOf),
            ZoneOffset.UTC),
        values.nonEmpty(own.apply("dateFormat")),
        values.nonEmpty(own.apply("timestampFormat")),
        values.nonEmpty(own.apply("timestampNTZFormat")),
        values.nonEmpty("timeFormat"),
        values.whole(own.apply("twoDigitYearStart"), 0, 9900),
        values.flag("enableDateTimeParsingFallback"),
        legacyTimeParser);
  }

  /** The year that two digits stand for; negative for one on which tools disagree. */
  public int yearOf(int twoDigits) {
    if (twoDigitYearStart == null) {
      return twoDigits <= 68 ? 2000 + twoDigits : -1;
    }
    return twoDigitYearStart.intValue() + Math.floorMod(twoDigits - twoDigitYearStart, 100);
  }

  /** These settings as a text, without the zone if values of the type do not depend on it. */
  String meaningFor(DataType type) {
    boolean zoned = type.sql().matches("TIMESTAMP(_LTZ.*)?|VARIANT");
    return toString().replace("zone=" + zone, zoned ? "zone=" + zone.normalized() : "");
  }

  private static Set<String> words(String list) {
    return Stream.of(list.split(",", -1))
        .map(word -> word.strip().toLowerCase(Locale.ROOT))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** An unknown language is refused, as it would silently read numbers the English way. */
  private static @Nullable Locale localeOf(String tag) {
    try {
      Locale locale = new Locale.Builder().setLanguageTag(tag.strip().replace('_', '-')).build();
      boolean known =
          Stream.of(Locale.getAvailableLocales())
              .anyMatch(available -> available.getLanguage().equals(locale.getLanguage()));
      return known ? locale : null;
    } catch (IllformedLocaleException malformed) {
      return null;
    }
  }

  /** Like Spark, takes the JDK's short names and offsets with a one-digit hour. */
  private static ZoneId zoneOf(String name) {
    return ZoneId.of(name.strip().replaceFirst("([+-])(\\d:)", "$10$2"), ZoneId.SHORT_IDS);
  }
}
