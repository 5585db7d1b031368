package io.github.validatedcsv.it.daily;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.it.SparkTestBase;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The bytes read grow with the file, and not with its square, however awkward it is to split. */
class GrowthIT extends SparkTestBase {
  private static final int SMALL = 20 << 20;

  enum Shape {
    NO_CERTAIN_START,
    HALF_SKIPPED,
    BARE_TAIL
  }

  @ParameterizedTest
  @EnumSource(Shape.class)
  void tenTimesTheFileTakesAboutTenTimesTheBytes(Shape shape) throws IOException {
    spark.conf().set("spark.sql.files.maxPartitionBytes", "8m");
    for (boolean store : List.of(false, true)) {
      double small = passesOver(shape, SMALL, store);
      double large = passesOver(shape, 10 * SMALL, store);

      System.out.printf("%s, store %s: read %.2f and %.2f times%n", shape, store, small, large);
      assertThat(large).as("store: %s", store).isLessThan(small * 1.5);
    }
  }

  private double passesOver(Shape shape, int size, boolean store) throws IOException {
    String row = "1,text that is long enough to be cheap to read,5\n";
    String unit =
        switch (shape) {
          case NO_CERTAIN_START -> "1,\"\n text that is long enough to be cheap to read\n\",5\n";
          case HALF_SKIPPED -> row;
          case BARE_TAIL -> ",".repeat(47) + "\n";
        };
    int blocks = size / (1000 * unit.length());
    Path file = directory.resolve("data.csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(row);
      for (int block = 0; block < blocks; block++) {
        out.write(unit.repeat(1000));
      }
    }
    long skipped = shape == Shape.HALF_SKIPPED ? blocks * 500L : 0;
    FaultyFileSystem.Script meters = FaultyFileSystem.install(spark);
    DataFrameReader reader =
        reader().schema("id INT, note STRING, qty INT").option("skipRows", skipped);
    if (store) {
      reader.option("quarantinePath", directory + "/store");
    }

    assertThat(reader.load(FaultyFileSystem.uri(file)).count())
        .isEqualTo(shape == Shape.BARE_TAIL ? 1 : 1 + blocks * 1000L - skipped);
    return (double) meters.bytesRead.get() / Files.size(file);
  }
}
