package io.github.validatedcsv.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.ValidatedCsv;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark spills the keys, so their number is not bound by the heap. */
public final class ManyKeysIT {
  private static final int KEYS = 50_000_000;

  @Test
  void fiftyMillionKeysAreCheckedOnAGigabyte(@TempDir Path directory) throws Exception {
    try (Writer out = Files.newBufferedWriter(directory.resolve("keys.csv"))) {
      for (int key = 0; key < KEYS + 1000; key++) {
        out.write("ORD" + key % KEYS + ",1\n");
      }
    }
    try (Processes processes = new Processes()) {
      Process job =
          processes.start("keys", Processes.java("1g", ManyKeysIT.class), Map.of(), directory);
      assertThat(job.waitFor(15, TimeUnit.MINUTES)).isTrue();
    }
    assertThat(Files.readAllLines(Processes.log("keys"))).contains("50000000 {DUPLICATE_KEY=1000}");
  }

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", Processes.LOOPBACK)
            .config("spark.driver.bindAddress", Processes.LOOPBACK)
            .getOrCreate()) {
      Dataset<Row> orders =
          spark
              .read()
              .format("validatedcsv")
              .schema("id STRING, qty INT")
              .option("unique", "id")
              .option("mode", "DROPMALFORMED")
              .load("keys.csv");
      System.out.println(orders.count() + " " + ValidatedCsv.stats(orders).byCode());
    }
  }
}
