package io.github.validatedcsv.internal.contract;

import java.io.Serializable;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.IllformedLocaleException;
import java.util.List;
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
 * @param nullValues the texts that are null, {@code nullValue} among them
 * @param trueValues lower-case words for true, beside {@code true} itself
 * @param defaultFormatFallback whether a value that misses its format may use the default one
 */
public record ValueOptions(
    String nullValue,
    Set<String> nullValues,
    String emptyValue,
    String nanValue,
    String positiveInfinity,
    String negativeInfinity,
    Set<String> trueValues,
    Set<String> falseValues,
    boolean allowRounding,
    @Nullable Locale locale,
    @Nullable String numberFormat,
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
    Set<String> trueValues = words(values.list(own.apply("trueValues")));
    Set<String> falseValues = words(values.list(own.apply("falseValues")));
    String nullValue = values.text(own.apply("nullValue"), "");
    Set<String> nullValues = new TreeSet<>(values.list("nullValues"));
    nullValues.addAll(values.list(own.apply("nullValues")));
    nullValues.add(nullValue);
    nullValues.remove("");
    if (!Collections.disjoint(trueValues, falseValues)) {
      values.fault("trueValues and falseValues must not share a word");
    }
    return new ValueOptions(
        nullValue,
        nullValues,
        values.text("emptyValue", ""),
        values.text("nanValue", "NaN"),
        values.text("positiveInf", "Inf"),
        values.text("negativeInf", "-Inf"),
        trueValues,
        falseValues,
        values.flag("allowRounding", false),
        values.convert(own.apply("locale"), "a language tag such as de-DE", ValueOptions::localeOf),
        values.convert(
            own.apply("numberFormat"),
            "a DecimalFormat pattern such as $#,##0.## or 0.##;(0.##)",
            ValueOptions::numberFormatOf),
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

  private static @Nullable String numberFormatOf(String pattern) {
    // This refuses a malformed pattern, but takes one with no digit for a prefix.
    new DecimalFormat("", DecimalFormatSymbols.getInstance(Locale.ROOT)).applyPattern(pattern);
    return pattern.matches("(?s).*[0#].*") ? pattern : null;
  }

  private static Set<String> words(List<String> list) {
    return list.stream()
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
