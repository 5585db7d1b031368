package io.github.validatedcsv.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.suggest.SuggestedColumn;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeChoiceTest {
  private static final ReadOptions OPTIONS = ReadOptions.parse(Map.of(), Map.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 2 3                            | INT            | {}
          1 2 two                          | INT            | {}
          1 two                            | STRING         | {}
          1 3000000000                     | BIGINT         | {}
          1 12345678901234567890123        | DECIMAL(38,0)  | {}
          1 2 2.5                          | DECIMAL(18,2)  | {}
          12.00 7.00                       | DECIMAL(18,2)  | {}
          1.234 2.345                      | DECIMAL(18,4)  | {}
          48.8583701 2.2944813             | DOUBLE         | {}
          1.123456789012345678 2.5         | DECIMAL(38,18) | {}
          1,5 1.234,56                     | DECIMAL(18,2)  | {locale.c=de-DE}
          true FALSE                       | BOOLEAN        | {}
          2024-01-05 2024-02-29            | DATE           | {}
          2024-01-05 2024-01-05T10:30:00   | TIMESTAMP      | {}
          01/02/2024 01/13/2024            | DATE           | {dateFormat.c=M/d/yyyy}
          31.12.2024 1.1.2025              | DATE           | {dateFormat.c=d.M.yyyy}
          02134 10001 94105                | STRING         | {}
          +4930123 +3312345                | STRING         | {}
          1 NA 2 NA NA                     | INT            | {nullValue.c=NA}
          NA NA EU                         | STRING         | {}
          12:30 13:45                      | STRING         | {}
          """)
  void picksTheNarrowestTypeThatMostValuesFit(String values, String type, String options) {
    SuggestedColumn column = choose(Stream.of(values.split(" ")));

    assertThat(column.type()).isEqualTo(type);
    assertThat(column.options()).hasToString(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"two", "1.5", "1,5", "99999999999", "NA", "2024-01-01", "1e400"})
  void oneStrayValueChangesNothing(String stray) {
    SuggestedColumn column =
        choose(Stream.concat(Collections.nCopies(50, "7").stream(), Stream.of(stray)));

    assertThat(column.type()).isEqualTo("INT");
    assertThat(column.options()).isEmpty();
    assertThat(column.fitting()).isEqualTo(50);
    assertThat(column.misfits()).containsExactly(stray);
  }

  @Test
  void saysSoWhenDayAndMonthCannotBeToldApart() {
    assertThat(choose(Stream.of("01/02/2024", "03/04/2024")).note()).contains("M/d/yyyy fits too");
  }

  @Test
  void aColumnOfNullsIsAString() {
    SuggestedColumn column = choose(Stream.of(null, null));

    assertThat(column.type()).isEqualTo("STRING");
    assertThat(column.nulls()).isEqualTo(2);
  }

  private static SuggestedColumn choose(Stream<String> values) {
    List<Candidate> candidates = Candidate.all(OPTIONS.values("c"));
    Profile profile =
        new Profile(
            candidates.stream().map(type -> type.newTest("c", OPTIONS, false)).toList(), false);
    values.forEach(profile::add);
    return new TypeChoice("c", candidates, profile, false).choose();
  }
}
