package io.github.validatedcsv.internal.input;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Who wrote a file, as far as its name tells. A known writer leaves less to be guessed. */
public enum Origin {
  UNKNOWN(""),
  /** Spark's own writer. */
  SPARK(""),
  /** This connector's writer, whose every line is a record. */
  EXACT(".exact"),
  /** The same, below a header. */
  EXACT_WITH_HEADER(".exact-header");

  private static final Pattern PART = Pattern.compile("part-\\d{5}");

  private final String mark;

  Origin(String mark) {
    this.mark = mark;
  }

  public static Origin of(String fileName) {
    if (!PART.matcher(fileName).lookingAt()) {
      return UNKNOWN;
    }
    return Stream.of(EXACT, EXACT_WITH_HEADER)
        .filter(origin -> fileName.contains(origin.mark + "."))
        .findFirst()
        .orElse(SPARK);
  }

  /** What stands before the extension of such a file. */
  public String mark() {
    return mark;
  }

  public boolean isExact() {
    return !mark.isEmpty();
  }
}
