package io.github.validatedcsv.benchmarks;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Compares the answers of two engines. */
final class Answers {
  /** A sum of doubles depends on the order of its terms. */
  private static final double TOLERANCE = 1e-9;

  private Answers() {}

  static boolean agree(List<?> first, List<?> second) {
    return first.size() == second.size()
        && IntStream.range(0, first.size()).allMatch(i -> agree(first.get(i), second.get(i)));
  }

  private static boolean agree(Object first, Object second) {
    if (first instanceof Number left
        && second instanceof Number right
        && (first instanceof Double || second instanceof Double)) {
      double one = left.doubleValue();
      double other = right.doubleValue();
      return Math.abs(one - other) <= TOLERANCE * Math.abs(one);
    }
    if (first instanceof Number && second instanceof Number) {
      return new BigDecimal(first.toString()).compareTo(new BigDecimal(second.toString())) == 0;
    }
    return Objects.equals(first, second);
  }
}
