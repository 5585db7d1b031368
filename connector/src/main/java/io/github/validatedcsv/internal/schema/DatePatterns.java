package io.github.validatedcsv.internal.schema;

import static java.util.stream.Collectors.joining;

import io.github.validatedcsv.internal.schema.Candidate.Reading;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives patterns from dates and timestamps as they are written. */
final class DatePatterns {
  private static final int MAX_SPELLINGS = 3;
  private static final String GAP = "([-/.]|[.,]? |)";
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4}|\\d\\d?|\\p{L}{3,10})"
              + GAP
              + "(\\d\\d?|\\p{L}{3,10}\\.?)"
              + GAP
              + "(\\d{4}|\\d\\d?)(?!\\d)(.*)");
  private static final Pattern TIME =
      Pattern.compile(
          "([T:_]|,? +| at )\\d\\d?([:.])\\d\\d(\\2\\d\\d([.,]\\d+)?)?( ?(?i:[ap]m))?( ?)(Z|[+-]\\d\\d(:?\\d\\d)?|[A-Z]{3,4})?");

  /** A pattern, and whether it reads a time of day. */
  record Spelling(String pattern, boolean hasTime) {}

  private DatePatterns() {}

  static boolean hasShortYear(String pattern) {
    return pattern.replace("yyyy", "").contains("yy");
  }

  /** The patterns of the commonest values, and one that reads them all if there are several. */
  static List<Spelling> of(List<String> examples, Reading order) {
    List<Spelling> found =
        examples.stream()
            .flatMap(text -> Stream.ofNullable(of(text, order)))
            .distinct()
            .limit(MAX_SPELLINGS)
            .toList();
    if (found.size() < 2) {
      return found;
    }
    // A short pattern would take the start of a value that a longer one reads whole.
    String any =
        found.stream()
            .map(Spelling::pattern)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .collect(joining("][", "[", "]"));
    return Stream.concat(
            found.stream(),
            Stream.of(new Spelling(any, found.stream().anyMatch(Spelling::hasTime))))
        .toList();
  }

  private static @Nullable Spelling of(String text, Reading order) {
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      return null;
    }
    String days = datePattern(date, order);
    Matcher time = TIME.matcher(date.group(6));
    if (days == null || !(date.group(6).isEmpty() || time.matches())) {
      return null;
    }
    return date.group(6).isEmpty()
        ? new Spelling(days, false)
        : new Spelling(days + timePattern(time), true);
  }

  private static @Nullable String datePattern(Matcher date, Reading order) {
    String first = date.group(1);
    String second = date.group(3);
    String year = "y".repeat(date.group(5).length());
    boolean named = !isDigits(first) || !isDigits(second);
    if ((!named && (date.group(2).isEmpty() || !date.group(2).equals(date.group(4))))
        || (!isDigits(first) && !isDigits(second))) {
      return null;
    }
    List<String> parts;
    if (isDigits(first) && first.length() == 4) {
      parts = year.length() > 2 ? null : List.of("yyyy", month(second), "d");
    } else if (year.length() == 1) {
      parts = null;
    } else if (named) {
      parts =
          isDigits(first) ? List.of("d", month(second), year) : List.of(month(first), "d", year);
    } else if (order == Reading.YEAR_FIRST) {
      parts = year.length() == 2 && date.group(2).equals("-") ? List.of("yy", "MM", "dd") : null;
    } else {
      parts = order == Reading.DAY_FIRST ? List.of("d", "M", year) : List.of("M", "d", year);
    }
    return parts == null
        ? null
        : parts.get(0) + date.group(2) + parts.get(1) + date.group(4) + parts.get(2);
  }

  private static String month(String written) {
    return isDigits(written)
        ? "M"
        : written.length() == 3 || written.endsWith(".") || written.equalsIgnoreCase("sept")
            ? "MMM"
            : "MMMM";
  }

  private static boolean isDigits(String text) {
    return Character.isDigit(text.charAt(0));
  }

  private static String timePattern(Matcher time) {
    String gap = time.group(1).replaceAll("[A-Za-z]+", "'$0'");
    String mark = time.group(2);
    String fraction = time.group(4) == null ? "" : time.group(4).charAt(0) + "SSSSSSSSS";
    String halfDay = time.group(5) == null ? "" : time.group(5).replaceAll("\\S+", "a");
    String zone = time.group(7);
    String offset =
        zone == null
            ? ""
            : time.group(6)
                + (zone.matches("[A-Z]{3,4}")
                    ? "z"
                    : zone.equals("Z") || zone.contains(":")
                        ? "XXX"
                        : zone.length() == 3 ? "X" : "XX");
    return gap
        + (halfDay.isEmpty() ? "H" : "h")
        + mark
        + "mm"
        + (time.group(3) == null ? "" : mark + "ss")
        + fraction
        + halfDay
        + offset;
  }
}
