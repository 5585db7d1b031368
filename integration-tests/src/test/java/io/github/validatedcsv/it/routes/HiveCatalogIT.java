package io.github.validatedcsv.it.routes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table's definition survives in a Hive metastore from one application to the next. */
class HiveCatalogIT {
  @Test
  void aTableIsTheSameAfterARestart(@TempDir Path directory) throws Exception {
    Files.createDirectories(directory.resolve("in/day=1"));
    Files.writeString(directory.resolve("in/day=1/a.csv"), "1;ab\n;ab\n2;abcd\n-3;ab\n");

    String output =
        ChildProcess.outputOf(
            ChildProcess.java(List.of(), TwoApplications.class.getName()), directory);

    assertThat(output.lines().filter(line -> line.startsWith("> ")))
        .as(output)
        .containsExactly(
            "> -3|RULE_VIOLATION|1",
            "> 1|null|1",
            "> 2|TOO_LONG|1",
            "> 7|null|2",
            "> null|NULL_VALUE|1",
            "> 5|x",
            "> 7|null");
  }

  /** Creates tables, stops Spark, and uses them in a new application. */
  public static final class TwoApplications {
    private TwoApplications() {}

    public static void main(String[] arguments) {
      SparkSession first = start();
      first.sql(
          "CREATE TABLE t (day INT, n INT NOT NULL DEFAULT 7, s VARCHAR(3)) USING validatedcsv"
              + " PARTITIONED BY (day) OPTIONS (sep ';', mode 'PERMISSIVE', rule.positive 'n > 0')"
              + " LOCATION '"
              + Path.of("in").toAbsolutePath()
              + "'");
      first.sql(
          "CREATE TABLE managed USING validatedcsv OPTIONS (sep '|') AS SELECT 5 AS n, 'x' AS s");
      first.stop();

      SparkSession second = start();
      second.sql("INSERT INTO t (s, day) VALUES ('new', 2)");
      print(second.sql("SELECT n, _corrupt_errors[0].code, day FROM t"));
      second.sql("ALTER TABLE managed RENAME TO renamed");
      print(second.table("renamed"));
      second.sql("ALTER TABLE t ADD COLUMN added INT");
      print(second.sql("SELECT n, added FROM t WHERE day = 2"));
      second.stop();
    }

    private static SparkSession start() {
      return SparkSession.builder().master("local[1]").enableHiveSupport().getOrCreate();
    }

    private static void print(Dataset<Row> rows) {
      RouteTestBase.sorted(rows).forEach(row -> System.out.println("> " + row));
    }
  }
}
