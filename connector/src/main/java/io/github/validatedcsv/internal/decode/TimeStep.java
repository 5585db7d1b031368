package io.github.validatedcsv.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/**
 * One element of a date or time pattern.
 *
 * @param least for digits, the fewest; for an offset, 1 if it has a colon
 * @param most for digits, the most; for an offset, 1 if it may be {@code Z}
 * @param choices for a word, its spellings; the index of the one found is the value
 * @param skipTo the step to go on with if this one fails, as it opens an optional part; or 0
 */
record TimeStep(Part part, Form form, int least, int most, List<byte[]> choices, int skipTo) {
  /** What a step reads. */
  enum Part {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MICROS,
    OFFSET,
    HALF_DAY,
    LITERAL
  }

  /** How it is written. */
  enum Form {
    DIGITS,
    WORD,
    OFFSET
  }

  static TimeStep digits(Part part, int least, int most) {
    return new TimeStep(part, Form.DIGITS, least, most, List.of(), 0);
  }

  static TimeStep word(Part part, Stream<String> choices) {
    return new TimeStep(part, Form.WORD, 0, 0, choices.map(it -> it.getBytes(UTF_8)).toList(), 0);
  }

  static TimeStep literal(String... choices) {
    return word(Part.LITERAL, Stream.of(choices));
  }

  static TimeStep offset(boolean colon, boolean zulu) {
    return new TimeStep(Part.OFFSET, Form.OFFSET, colon ? 1 : 0, zulu ? 1 : 0, List.of(), 0);
  }

  TimeStep optionalUntil(int step) {
    return new TimeStep(part, form, least, most, choices, step);
  }
}
