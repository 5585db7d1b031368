package io.github.validatedcsv.it.routes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.HiveClient;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What release 0.1.0 stored opens whole and can be added to. The resources under {@code released}
 * are its files and its rows in a Hive metastore. They name {@code viewfs://released/data}, which
 * is mounted on a copy.
 */
class ReleasedStateIT {
  private static final String DATA = "viewfs://released/data";

  @Test
  void tablesStoresAndCheckpointsCarryOn(@TempDir Path directory) throws Exception {
    FileUtils.copyDirectory(
        ChildProcess.PROJECT.resolve("integration-tests/src/test/resources/released").toFile(),
        directory.toFile());
    Files.setLastModifiedTime(
        directory.resolve("data/in/a.csv"), FileTime.from(Instant.parse("2026-12-01T00:00:00Z")));

    String output =
        ChildProcess.outputOf(ChildProcess.java(List.of(), Upgraded.class.getName()), directory);

    assertThat(output.lines().filter(line -> line.startsWith("> ")))
        .as(output)
        .containsExactly(
            "> [-3|ab|1|RULE_VIOLATION, 1|ab|1|null, 2|null|1|TOO_LONG, 4|c|2|null, null|ab|1|NULL_VALUE]",
            "> [4|c, 7|new]",
            "> [6|5]",
            "> [5|x|1, 6|y|2, 7|z|2]",
            "> [6|y|2, 7|z|2]",
            "> []",
            "> [a|1, b|two, c|-3]",
            "> [b,two, c,-3]",
            "> [b,two, c,-3, e,0]",
            "> [d|4, e|0]");
  }

  /** Uses the stored state with today's jar. */
  public static final class Upgraded {
    private Upgraded() {}

    public static void main(String[] arguments) throws Exception {
      SparkSession spark =
          SparkSession.builder()
              .master("local[1]")
              .config(
                  "spark.hadoop.fs.viewfs.mounttable.released.link./data",
                  Path.of("data").toUri().toString())
              .config("spark.sql.warehouse.dir", DATA + "/warehouse")
              .enableHiveSupport()
              .getOrCreate();
      HiveClient hive =
          ((HiveExternalCatalog) spark.sharedState().externalCatalog().unwrapped()).client();
      // Spark passes statements straight to Hive only in its own tests.
      System.setProperty("spark.testing", "true");
      for (String table : Files.readString(Path.of("tables.hql")).split("\n\n", -1)) {
        hive.runSqlHive(table);
      }
      System.clearProperty("spark.testing");
      useTables(spark);
      useStoreAndCheckpoint(spark);
      spark.stop();
    }

    private static void useTables(SparkSession spark) {
      print(spark.sql("SELECT *, _corrupt_errors[0].code FROM ext"));
      spark.sql("INSERT INTO ext (s, day) VALUES ('new', 2)");
      print(spark.sql("SELECT n, s FROM ext WHERE day = 2"));
      String definition = spark.sql("SHOW CREATE TABLE ext").head().getString(0);
      spark.sql(definition.replace("default.ext", "default.twin"));
      print(spark.sql("SELECT count(*), count(s) FROM (TABLE ext INTERSECT ALL TABLE twin)"));
      spark.sql("INSERT INTO managed VALUES (7, 'z', 2)");
      print(spark.table("managed"));
      spark.sql("ALTER TABLE managed DROP PARTITION (day = 1)");
      print(spark.table("managed"));
      spark.sql("TRUNCATE TABLE managed");
      print(spark.table("managed"));
      print(spark.table("inferred"));
    }

    private static void useStoreAndCheckpoint(SparkSession spark) throws Exception {
      Runnable readAndShowStore =
          () -> {
            spark
                .read()
                .format("validatedcsv")
                .schema("id STRING, qty INT")
                .option("header", true)
                .option("rule.positive", "qty > 0")
                .option("quarantinePath", DATA + "/store")
                .load(DATA + "/in")
                .count();
            print(spark.read().json(DATA + "/store").select("record"));
          };
      readAndShowStore.run();
      Files.writeString(Path.of("data/in/b.csv"), "id,qty\nd,4\ne,0\n");
      readAndShowStore.run();
      spark
          .readStream()
          .format("validatedcsv")
          .schema("id STRING, qty INT")
          .option("header", true)
          .option("mode", "DROPMALFORMED")
          .load(DATA + "/in")
          .writeStream()
          .foreachBatch((VoidFunction2<Dataset<Row>, Long>) (batch, id) -> print(batch))
          .option("checkpointLocation", DATA + "/checkpoint")
          .trigger(Trigger.AvailableNow())
          .start()
          .awaitTermination();
    }

    private static void print(Dataset<Row> rows) {
      System.out.println("> " + RouteTestBase.sorted(rows));
    }
  }
}
