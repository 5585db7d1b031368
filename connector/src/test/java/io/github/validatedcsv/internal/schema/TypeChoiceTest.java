package io.github.validatedcsv.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.suggest.SuggestedColumn;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
          1 NA 2 NA NA                     | INT            | {nullValues.c=NA}
1 - 2 ? 3                        | INT            | {nullValues.c=-,?}
1 2 3 4 5 6 7 8 9 10 11 2.5      | DECIMAL(18,2)  | {}
1,234 12,345,678                 | INT            | {locale.c=en-US}
1'234.5 3.25                     | DECIMAL(18,2)  | {locale.c=de-CH}
$1,040.00 -$2.75                 | DECIMAL(18,2)  | {numberFormat.c=$#,##0.##}
$3 ($2.75)                       | DECIMAL(18,2)  | {numberFormat.c=$#,##0.##;($#,##0.##)}
12,50- 300,00                    | DECIMAL(18,2)  | {locale.c=de-DE, numberFormat.c=#,##0.##;#,##0.##-}
45% 7.5%                         | DECIMAL(18,4)  | {numberFormat.c=#,##0.##%}
Y N N                            | BOOLEAN        | {falseValues.c=N, trueValues.c=Y}
Y N N N N N U                    | STRING         | {}
F F                              | STRING         | {}
20240105 20231231                | DATE           | {dateFormat.c=yyyyMMdd}
20240105 20241301                | INT            | {}
04-MAR-71 19-NOV-05              | DATE           | {dateFormat.c=d-MMM-yy, twoDigitYearStart.c=1950}
13/01/2024 2024-02-03            | DATE           | {dateFormat.c=[d/M/yyyy][yyyy-M-d]}
ABC123 ABC124                    | STRING         | {}
          4006381333901 4006381333902 4.00638E+12 | BIGINT  | {}
          101 102 12E3                     | INT            | {}
          1.5 2E3 4.00638E+12              | DOUBLE         | {}
          20260130 00000000 20260131       | DATE           | {dateFormat.c=yyyyMMdd, nullValues.c=00000000}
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
      value = {"two", "1,2,3", "2024-01-01", "1e400"})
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
  void saysSoWhenAPointMayGroupThousands() {
    assertThat(choose(Stream.of("34.102", "7")).note()).contains("34102", "de-DE");
    assertThat(choose(Stream.of("34.102", "0.5")).note()).isNull();
  }

  @Test
  void aColumnOfNullsIsAString() {
    SuggestedColumn column = choose(Stream.of(null, null));

    assertThat(column.type()).isEqualTo("STRING");
    assertThat(column.nulls()).isEqualTo(2);
  }

  private static SuggestedColumn choose(Stream<String> values) {
    List<String> all = values.toList();
    Shapes shapes = new Shapes();
    all.stream().filter(Objects::nonNull).forEach(shapes::add);
    Candidate.Column column = new Candidate.Column("c", OPTIONS, false);
    List<Candidate> candidates = Candidates.of(column, shapes);
    Profile profile = new Profile(candidates.stream().map(type -> type.newTest(column)).toList());
    all.forEach(profile::add);
    return new TypeChoice(column, candidates, profile, shapes.examples()).choose(Set.of());
  }
}
