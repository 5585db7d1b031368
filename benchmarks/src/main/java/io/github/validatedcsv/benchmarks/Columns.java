package io.github.validatedcsv.benchmarks;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Makes columns of random values. */
final class Columns {
  private static final long FIRST_MILLISECOND =
      Instant.parse("2015-01-01T00:00:00Z").toEpochMilli();
  private static final long LAST_MILLISECOND = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  private Columns() {}

  static Column integer(String name, int bound) {
    return new Column(name, "INT", random -> Integer.toString(random.nextInt(bound)));
  }

  static Column bigint(String name, long bound) {
    return new Column(name, "BIGINT", random -> Long.toString(random.nextLong(bound)));
  }

  static Column bool(String name) {
    return new Column(name, "BOOLEAN", random -> Boolean.toString(random.nextBoolean()));
  }

  /** Returns a decimal column of scale 2 whose values are below the given number of cents. */
  static Column money(String name, int precision, long cents) {
    return new Column(
        name,
        "DECIMAL(" + precision + ",2)",
        random -> BigDecimal.valueOf(random.nextLong(cents), 2).toPlainString());
  }

  static Column widestDecimal(String name) {
    return new Column(
        name,
        "DECIMAL(38,10)",
        random ->
            BigDecimal.valueOf(random.nextLong(Long.MAX_VALUE))
                .multiply(BigDecimal.valueOf(random.nextLong(1L << 50), 10))
                .toPlainString());
  }

  /** Returns a column of doubles as an instrument writes them: signed, with four decimals. */
  static Column measurement(String name) {
    return new Column(
        name,
        "DOUBLE",
        random -> BigDecimal.valueOf(random.nextLong(-2_000_000, 10_000_000), 4).toPlainString());
  }

  /** Returns a column of doubles with up to six digits on either side of the point. */
  static Column varyingDouble(String name) {
    return new Column(
        name,
        "DOUBLE",
        random -> {
          long bound = (long) Math.pow(10, 2 + random.nextInt(9));
          return BigDecimal.valueOf(random.nextLong(-bound / 4, bound), 1 + random.nextInt(6))
              .toPlainString();
        });
  }

  static Column fullDouble(String name) {
    return new Column(name, "DOUBLE", random -> Double.toString(random.nextDouble() * 1000));
  }

  static Column date(String name, String pattern) {
    return time(name, "DATE", pattern, ZoneOffset.UTC);
  }

  static Column timestamp(String name, String pattern, ZoneId zone) {
    return time(name, "TIMESTAMP", pattern, zone);
  }

  /** Returns a column of one to {@code most} of the given words. */
  static Column text(String name, List<String> words, int most) {
    return new Column(
        name,
        "STRING",
        random -> {
          StringJoiner text = new StringJoiner(" ");
          for (int left = random.nextInt(most); left >= 0; left--) {
            text.add(words.get(random.nextInt(words.size())));
          }
          return text.toString();
        });
  }

  private static Column time(String name, String type, String pattern, ZoneId zone) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(zone);
    return new Column(
        name,
        type,
        random ->
            format.format(
                Instant.ofEpochMilli(random.nextLong(FIRST_MILLISECOND, LAST_MILLISECOND))));
  }
}
