package io.github.validatedcsv.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.decode.ValueKinds;
import io.github.validatedcsv.internal.token.TestColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnSurveyTest {
  private static final ValueKinds.Preferences USUAL = new ValueKinds.Preferences(true, false, null);

  /**
   * The type must not depend on the order of the values, nor on how they are divided among tasks.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1;-2147483648;+3                                  | INT
          1;2147483648                                      | BIGINT
          1;9007199254740993                                | BIGINT
          5000000000;9223372036854775808                    | DECIMAL(20,0)
          1;2.5;1e3;NaN                                     | DOUBLE
          0.5;0.10000000000000001;123.45678901234568        | DOUBLE
          0.5;9007199254740993                              | DECIMAL(17,1)
          1.25;99999999999999.99                            | DECIMAL(16,2)
          NaN;9007199254740993                              | STRING
          7;1.2345678E7                                     | DECIMAL(10,0)
          7;5.                                              | DECIMAL(10,0)
          1;+4930123                                        | STRING
          1;007                                             | STRING
          1.5;00.5                                          | STRING
          1;1d                                              | STRING
          1;1e999                                           | STRING
          1;true                                            | STRING
          true;FALSE                                        | BOOLEAN
          2024-01-05;2024-02-29                             | DATE
          2024-01-05;2023-02-29                             | STRING
          2024-01-05;2024/01/06                             | STRING
          2024-01-05;2024-01-05 10:00:00                    | TIMESTAMP
          2024-01-05 10:00:00.123456000;2024-01-05T10:00:00Z | TIMESTAMP
          2024-01-05 10:00:00.123456000;2024-01-05 10:00:00.123456789 | STRING
          12:30;13:00                                       | STRING
          """)
  void infersATypeThatAltersNoValue(String values, String expected) {
    List<String> texts = new ArrayList<>(List.of(values.split(";", -1)));
    ValueOptions options = ReadOptions.parse(Map.of(), Map.of()).values("");
    for (int turn = 0; turn < texts.size(); turn++) {
      Collections.rotate(texts, 1);
      assertThat(survey(texts, options).type(options, USUAL).sql()).isEqualTo(expected);
      ColumnEvidence merged =
          survey(texts.subList(0, 1), options)
              .merge(survey(texts.subList(1, texts.size()), options));
      assertThat(merged.type(options, USUAL).sql()).isEqualTo(expected);
    }
  }

  private static ColumnEvidence survey(List<String> texts, ValueOptions options) {
    ColumnSurvey survey = new ColumnSurvey(options, new ValueKinds(options, USUAL));
    survey.add(TestColumns.of(texts));
    return survey.evidence;
  }
}
