package io.github.validatedcsv.it.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

class StreamIT extends RouteTestBase {
  private DataStreamReader numbers() {
    return spark.readStream().format("validatedcsv").schema("n INT");
  }

  @Test
  void aRestartReadsOnlyTheNewFiles() {
    Supplier<Dataset<Row>> stream =
        () ->
            numbers()
                .option("quarantinePath", path("bad"))
                .option("maxFilesPerTrigger", 1)
                .load(path("in"))
                .select("n", "_metadata.file_name");
    write("in/a.csv", "1\nx\n");
    assertThat(drain(stream.get())).containsExactly("1|a.csv");

    write("in/b.csv", "y\n2\n");
    assertThat(drain(stream.get())).containsExactly("2|b.csv");
    assertThat(counts()).isEqualTo("2|2");
    assertThat(sorted(spark.read().json(path("bad")).select("record"))).containsExactly("x", "y");
  }

  @Test
  void carriesOnFromTheCheckpointOfTheBuiltInSource() {
    write("in/a.csv", "1\n");
    assertThat(drain(spark.readStream().schema("n INT").csv(path("in")))).containsExactly("1");

    write("in/b.csv", "2\n");
    assertThat(drain(numbers().load(path("in")))).containsExactly("2");
  }

  @Test
  void aBadRecordStopsTheStreamWithItsLineEvenIfCorruptFilesAreIgnored() {
    write("in/a.csv", "1\ntwo\n");

    assertThatThrownBy(() -> drain(numbers().option("ignoreCorruptFiles", true).load(path("in"))))
        .cause()
        .hasMessageContaining("line 2")
        .hasMessageContaining("two");
  }

  @Test
  void faultsAreRefusedAtLoad() {
    assertThatFailureOf(() -> numbers().option("rule.r", "m > 0").load(path(""))).contains("rule");
    assertThatFailureOf(() -> numbers().load(path("absent"))).contains("PATH_NOT_FOUND");
  }

  @Test
  void aBatchReadTakesOnlyWhatAStreamingSinkHasCommitted() throws Exception {
    write("in/a.csv", "1\n");
    numbers()
        .load(path("in"))
        .writeStream()
        .format("validatedcsv")
        .option("checkpointLocation", path("checkpoint"))
        .trigger(Trigger.AvailableNow())
        .start(path("out"))
        .awaitTermination();
    write("out/uncommitted.csv", "2\n");

    assertThat(rows(reader().schema("n INT").load(path("out")))).containsExactly("1");
  }

  @Test
  void aStreamThatABadFileStoppedGoesOnWithRejectAndShowsItsProgress() throws Exception {
    Supplier<DataStreamReader> checked =
        () ->
            numbers()
                .option("trailer", "END (?<sum>\\d+)")
                .option("fileRule.sum", "sum(n) = trailer.sum")
                .option("unique", "n")
                .option("maxBadRatioPerFile", 0.5);
    write("in/a.csv", "1\n2\n1\nEND 4\n");
    write("in/b.csv", "3\nEND 9\n");
    write("in/c.csv", "");
    assertThatFailureOf(() -> drain(checked.get().load(path("in"))))
        .contains("2 bad files in 3", "b.csv");
    StreamingQuery query =
        checked
            .get()
            .option("onBadFile", "reject")
            .load(path("in"))
            .writeStream()
            .format("json")
            .option("checkpointLocation", path("checkpoint"))
            .trigger(Trigger.AvailableNow())
            .start(path("out"));
    query.awaitTermination();
    assertThat(sorted(spark.read().json(path("out")))).containsExactly("1", "2");
    assertThat(query.recentProgress()[0].sources()[0].metrics())
        .containsAllEntriesOf(Map.of("validRecords", "2", "badRecords", "2", "rejectedFiles", "2"));
    write("in/d.csv", "cut");
    assertThat(drain(checked.get().option("onBadFile", "reject").load(path("in")))).isEmpty();
    assertThat(
            rows(
                spark
                    .read()
                    .format("validatedcsv-files")
                    .load()
                    .selectExpr("right(file, 5)", "status")))
        .containsExactly("d.csv|rejected");
    assertThatFailureOf(
            () ->
                numbers()
                    .option("onBadFile", "reject")
                    .option("cleanSource", "delete")
                    .load(path("in")))
        .contains("cleanSource=archive");
  }
}
