package io.github.validatedcsv.it.reading;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Multi-line files are read in parallel, and the split size changes nothing. */
class SplittingIT extends ReadingTestBase {
  private static final String SCHEMA = "id INT, note STRING";

  @ParameterizedTest
  @ValueSource(ints = {30_011, 262_144, 1_048_577, 134_217_728})
  void rowLikeLinesInsideQuotesAreNeverTakenForRecords(int splitBytes) {
    String content =
        IntStream.range(0, 40_000)
            .mapToObj(id -> id + ",\"first\n1,second\n2,third\n3,last\"\n")
            .collect(joining("", "id,note\n", ""));
    splitAt(splitBytes);
    Dataset<Row> frame = reader(SCHEMA, "multiLine=true").load(write("data.csv", content));
    assertThat(rows(frame.selectExpr("count(*)", "sum(id)", "every(_csv_line = 2 + 4 * id)")))
        .containsExactly("40000|799980000|true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"the end", ""})
  void aLargeMultiLineFileKeepsBothCoresBusyByDefault(String lastLine) {
    String record = "1,\"" + "a line of text,\n".repeat(6) + lastLine + "\"\n";
    Dataset<Row> frame =
        reader(SCHEMA, "multiLine=true").load(write("data.csv", record.repeat(200_000)));
    List<Long> perTask =
        frame
            .selectExpr("spark_partition_id() AS task")
            .groupBy("task")
            .count()
            .select("count")
            .as(Encoders.LONG())
            .collectAsList();
    assertThat(perTask).hasSizeGreaterThan(1).allMatch(records -> records < 150_000);
    assertThat(perTask.stream().mapToLong(Long::longValue).sum()).isEqualTo(200_000);
  }

  @Test
  void oneOpenQuoteInALargeFileCostsOneRecord() {
    splitAt(700_000);
    String file = write("data.csv", "1,x\n".repeat(10) + "2,\"open\n" + "3,y\n".repeat(600_000));
    assertThat(reader(SCHEMA, "multiLine=true", "mode=DROPMALFORMED").load(file).count())
        .isEqualTo(600_010);
    assertThat(totals()).isEqualTo("600010|1|0|true");
  }

  @Test
  void offsetsAndLinesAreThoseOfTheFile() {
    splitAt(5);
    String file = write("data.csv", "\uFEFFid,note\r\n1,\"é\r\nx\"\r\n\r\n2,y\r3,z");
    assertThat(verdicts(reader(SCHEMA), file))
        .extracting(verdict -> verdict.line() + "@" + verdict.offset())
        .containsExactly("2@12", "5@25", "6@29");
  }
}
