package io.github.validatedcsv.internal.spark.diff;

import static java.util.stream.Collectors.joining;

import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where the two readers differ.
 *
 * @param totals how many differences have each cause
 * @param differences the first of each cause, in the order of files and lines
 */
public record Differences(SortedMap<String, Long> totals, List<Difference> differences)
    implements Serializable {
  private static final int MAX_OF_CAUSE = 1000;
  private static final int SHOWN_OF_CAUSE = 10;
  private static final Comparator<Difference> ORDER =
      Comparator.comparing(
              Difference::file, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
          .thenComparing(Difference::line, Comparator.nullsFirst(Comparator.<Long>naturalOrder()));

  /** One value, or with no column a whole record, or with no line a whole file. */
  public record Difference(
      @Nullable String file,
      @Nullable Long line,
      @Nullable String column,
      @Nullable String builtIn,
      @Nullable String validatedcsv,
      String cause,
      String detail)
      implements Serializable {}

  Differences() {
    this(new TreeMap<>(), new ArrayList<>());
  }

  void add(Difference difference) {
    if (totals.merge(difference.cause, 1L, Long::sum) <= MAX_OF_CAUSE) {
      differences.add(difference);
    }
  }

  Differences plus(Differences other) {
    Differences both = new Differences();
    Stream.concat(differences.stream(), other.differences.stream())
        .sorted(ORDER)
        .forEachOrdered(both::add);
    both.totals.clear();
    Stream.of(totals, other.totals)
        .forEach(
            part -> part.forEach((cause, count) -> both.totals.merge(cause, count, Long::sum)));
    return both;
  }

  /** For a terminal: the commonest cause first, each with its first few differences. */
  public String text() {
    StringBuilder text =
        new StringBuilder(totals.isEmpty() ? "The readers agree on every record.\n" : "");
    totals.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEachOrdered(
            total -> {
              text.append(total.getKey() + ": " + Display.number(total.getValue()) + "\n");
              differences.stream()
                  .filter(it -> it.cause.equals(total.getKey()))
                  .limit(SHOWN_OF_CAUSE)
                  .forEachOrdered(it -> text.append(line(it)));
            });
    return text.toString();
  }

  private static String line(Difference it) {
    String place =
        Stream.of(
                it.file == null
                    ? null
                    : Wording.fileName(StringUtils.substringAfterLast(it.file, '/')),
                it.line == null ? null : "line " + it.line,
                it.column)
            .filter(Objects::nonNull)
            .collect(joining(", "));
    return "  "
        + Display.inert(place)
        + ": csv "
        + shown(it.builtIn)
        + ", validatedcsv "
        + shown(it.validatedcsv)
        + ". "
        + Wording.escape(it.detail)
        + "\n";
  }

  private static String shown(@Nullable String value) {
    return value == null ? "NULL" : Wording.quote(value);
  }
}
