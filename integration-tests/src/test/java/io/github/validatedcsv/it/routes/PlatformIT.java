package io.github.validatedcsv.it.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.validatedcsv.ValidatedCsv;
import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.metrics.ReadStats;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.execution.command.AlterTableSerDePropertiesCommand;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import scala.Option;

/** Reads under the settings, listings and heaps that platforms impose. */
class PlatformIT extends RouteTestBase {

  /** {@code -DdirtyFiles=100000 -DdirtyFiles.heap=1g} tries the full size. */
  @Test
  void manyDirtyFilesFitASmallDriverUnderStrictKryo() throws Exception {
    int files = Integer.getInteger("dirtyFiles", 8000);
    String content =
        ("1" + ",1".repeat(99) + "\n").repeat(3) + ("NA" + ",NA".repeat(99) + "\n").repeat(4);
    for (int file = 0; file < files; file++) {
      write("in/" + file + ".csv", content);
    }
    ProcessBuilder command =
        ChildProcess.java(
            List.of(),
            "-Xmx" + System.getProperty("dirtyFiles.heap", "480m"),
            SmallDriver.class.getName());

    String output = ChildProcess.outputOf(command, directory);

    assertThat(output)
        .contains("rows " + 3 * files, "bad " + 4 * files, "c99 " + 4 * files, "0.csv line 4");
  }

  /** Reads the directory {@code in}, and asks for its counts in every way. */
  public static final class SmallDriver {
    private SmallDriver() {}

    public static void main(String[] arguments) {
      SparkSession spark =
          SparkSession.builder()
              .master("local[2]")
              .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
              .config("spark.kryo.registrationRequired", true)
              .getOrCreate();
      String schema =
          IntStream.range(0, 100)
              .mapToObj(at -> "c" + at + " INT")
              .collect(Collectors.joining(","));
      DataFrameReader reader =
          spark.read().format("validatedcsv").schema(schema).option("maxBadRatio", 0.9);
      reader.load("in/1.csv").count();
      Dataset<Row> frame = reader.option("maxBadRatio", 0.8).load("in");

      System.out.println("rows " + frame.count());
      ReadStats stats = ValidatedCsv.stats(frame);

      System.out.println("c99 " + stats.byColumn().get("c99"));
      System.out.println(
          ValidatedCsv.report(frame)
              .text()
              .lines()
              .filter(it -> it.contains(" line "))
              .findFirst());
      System.out.println(
          "bad "
              + spark
                  .read()
                  .format("validatedcsv-stats")
                  .load("in")
                  .selectExpr("sum(bad)")
                  .first()
                  .get(0));
      spark.stop();
    }
  }

  @Test
  void everyPartitionMayBePrunedWhenFilesCostNothingToOpen() {
    spark.conf().set("spark.sql.files.openCostInBytes", 0);
    write("in/day=1/a.csv", "1\n");

    assertThat(reader().schema("n INT").load(path("in")).where("day = 2").count()).isZero();
  }

  @Test
  void aCopyOfAStreamsOutputCanBeRead() throws Exception {
    write("in/a.csv", "1\n");
    spark
        .readStream()
        .schema("n INT")
        .csv(path("in"))
        .writeStream()
        .format("csv")
        .option("checkpointLocation", path("checkpoint"))
        .trigger(Trigger.AvailableNow())
        .start(path("out"))
        .awaitTermination();
    try (Stream<Path> files = Files.list(directory.resolve("out"))) {
      files.forEach(file -> assertThat(file.toFile().setLastModified(1_000_000)).isTrue());
    }

    assertThat(rows(reader().schema("n INT").load(path("out")))).containsExactly("1");
  }

  @Test
  void aFilterOnMetadataPrunesFiles() {
    write("in/good.csv", "1\n");
    write("in/bad.csv", "x\n");

    assertThat(
            rows(
                reader()
                    .schema("n INT")
                    .load(path("in"))
                    .where("_metadata.file_name = 'good.csv'")))
        .containsExactly("1");
  }

  @Test
  void aStoresPasswordStaysOutOfErrors() {
    String store = "file://user:hunter2@" + directory + "/store";

    assertThatFailureOf(
            () ->
                reader()
                    .schema("n INT")
                    .option("quarantinePath", store)
                    .load(write("a.csv", "x\n"))
                    .count())
        .contains("quarantinePath")
        .doesNotContain("hunter2");
  }

  @Test
  void aStoreThatTheListingWouldNotHideIsRefused() {
    assumeTrue(
        spark.conf().isModifiable("spark.sql.files.ignoredPathSegmentRegex"), "needs Spark 4.3");
    write("in/a.csv", "1\n");
    DataFrameReader reader =
        reader()
            .schema("n INT")
            .option("recursiveFileLookup", true)
            .option("quarantinePath", path("in/_bad"));

    assertThat(reader.load(path("in")).count()).isOne();
    assertThatFailureOf(() -> reader.option("ignoredPathSegmentRegex", "^\\.").load(path("in")))
        .contains("quarantinePath lies in");
  }

  @Test
  void aStoredTableOpensDespiteAnOptionThatANewOneMayNotHave() throws Exception {
    write("in/a.csv", "1\n");
    assertThatFailureOf(
            () -> sql("CREATE TABLE t (n INT) USING validatedcsv OPTIONS (maxBadRows 0)"))
        .contains("maxBadRecords");
    sql("CREATE TABLE t (n INT) USING validatedcsv LOCATION '{dir}/in'");
    assertThatFailureOf(() -> sql("ALTER TABLE t SET TBLPROPERTIES ('option.maxBadRows' = 0)"))
        .contains("maxBadRecords");
    new AlterTableSerDePropertiesCommand(
            new TableIdentifier("t"),
            Option.empty(),
            Option.apply(ScalaInterop.scalaMap(Map.of("maxBadRows", "0", "dateFormat.n", "yyyy"))),
            Option.empty())
        .run(spark);

    assertThat(query("SELECT * FROM t")).containsExactly("1");
  }
}
