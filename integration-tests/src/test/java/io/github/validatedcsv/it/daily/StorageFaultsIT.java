package io.github.validatedcsv.it.daily;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.ValidatedCsv;
import io.github.validatedcsv.metrics.ReadStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trouble with storage gives the right answer or a clear failure, and never a bad-row verdict. */
class StorageFaultsIT extends LongFeedTestBase {
  private static final String SMALL = "id,qty,note\n1,10,aaaa\n2,20,bbbb\n3,30,cccc\n";

  @Test
  void shortReadsChangeNothing() {
    faults.longestRead = 997;

    assertThat(storing().load(input()).count()).isEqualTo(LongFeed.VALID);
    assertThat(stored()).isEqualTo(feed.badOffsets());
  }

  @Test
  void aByteOrderMarkIsFoundOneByteAtATime() {
    faults.longestRead = 1;
    String file = FaultyFileSystem.uri(write("a.csv", "\ufeff" + SMALL));

    assertThat(LongFeed.reader(spark).load(file).count()).isEqualTo(3);
  }

  @Test
  void aLastingReadErrorFailsTheReadAndNamesTheFile() {
    failMidRecord();

    assertThatFailureOf(() -> storing().load(input()).count())
        .contains("FAILED_READ_FILE", "feed.csv", "injected connection reset");
    assertThat(stored()).isSubsetOf(feed.badOffsets());
    awaitClosedStreams();
  }

  @Test
  void anIgnoredReadErrorShowsInTheCountsAndCondemnsNoRecord() {
    splitInto(1);
    failMidRecord();
    Dataset<Row> orders = storing().option("ignoreCorruptFiles", true).load(input());

    long rows = orders.count();

    ReadStats stats = ValidatedCsv.stats(orders);
    assertThat(stats.valid()).isEqualTo(rows).isLessThan(LongFeed.VALID);
    assertThat(stats.complete()).isFalse();
    assertThat(stats.files().get(0).failure().orElseThrow()).contains("injected");
    assertThat(stored()).isEqualTo(feed.badOffsets().subList(0, (int) stats.bad()));

    faults.readFailures.set(0);
    orders.count();
    assertThat(stored()).isEqualTo(feed.badOffsets());

    failMidRecord();
    orders.count();
    assertThat(stored()).as("a cut-short read loses nothing stored").isEqualTo(feed.badOffsets());
  }

  @Test
  void aFileThatPassedTheGateWholeIsNotThenLoadedInPart() {
    splitInto(1);
    Dataset<Row> orders =
        LongFeed.reader(spark)
            .option("ignoreCorruptFiles", true)
            .option("maxBadRatio", 0.9)
            .load(input());
    assertThat(orders.count()).isEqualTo(LongFeed.VALID);

    failMidRecord();

    assertThatFailureOf(orders::count).contains("injected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"write", "close", "rename"})
  void aFailedWriteToTheStoreFailsTheReadEvenIfCorruptFilesAreIgnored(String step) {
    DataFrameReader reader =
        LongFeed.reader(spark)
            .option("ignoreCorruptFiles", true)
            .option("quarantinePath", FaultyFileSystem.uri(store));
    reader.load(write("clean.csv", SMALL)).count();
    faults.failingStep = step;

    assertThatFailureOf(() -> reader.load(write("a.csv", SMALL + "4,x,d\n")).count())
        .contains("Cannot write the quarantine store");
    assertThat(stored()).isEmpty();
    assertThat(store.resolve("_staging")).isEmptyDirectory();
    awaitClosedStreams();
  }

  @Test
  void aRemovedFileFailsTheReadOrShowsInTheCounts() throws IOException {
    String file = write("a.csv", SMALL);
    Dataset<Row> strict = LongFeed.reader(spark).load(file);
    Dataset<Row> lenient = LongFeed.reader(spark).option("ignoreMissingFiles", true).load(file);
    Files.delete(Path.of(file));

    assertThatFailureOf(strict::count).contains("FAILED_READ_FILE.FILE_NOT_EXIST", "a.csv");
    assertThat(lenient.count()).isZero();
    assertThat(ValidatedCsv.stats(lenient).files().get(0).failure()).isPresent();
  }

  /** The planned length now ends inside a record, or lies past the end. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,qty,note\n7,7,a\n",
        "id,qty,note\n7,7,aaaaaaaaaaaaaaaaaaaaaaa\n88888,8,b\n9,9,c\n"
      })
  void aFileReplacedAfterPlanningIsRefused(String replacement) {
    Dataset<Row> orders = storing().load(write("a.csv", SMALL));
    write("a.csv", replacement);

    assertThatFailureOf(orders::count).contains("FAILED_READ_FILE", "a.csv", "changed");
    assertThat(stored()).isEmpty();
  }

  @Test
  void aSplitReadsLittleBeyondItself() {
    LongFeed.reader(spark).option("mode", "DROPMALFORMED").load(input()).count();

    assertThat(faults.opened.get()).isLessThanOrEqualTo(2 * 4);
    assertThat(faults.bytesRead.get()).isLessThan(feed.length() + 4 * (3L << 20));
    awaitClosedStreams();
  }

  @Test
  void aCancelledTaskClosesItsStreamsAndPublishesNothing() throws InterruptedException {
    splitInto(1);
    CountDownLatch storing = new CountDownLatch(1);
    faults.longestRead = 4096;
    faults.beforeRead =
        () -> {
          if (faults.bytesRead.get() > 0 && faults.stillOpen.get() >= 2 && staged()) {
            storing.countDown();
            LockSupport.parkNanos(20_000_000);
          }
        };
    Dataset<Row> orders =
        LongFeed.reader(spark).option("quarantinePath", FaultyFileSystem.uri(store)).load(input());
    CompletableFuture<Long> count =
        CompletableFuture.supplyAsync(
            () -> {
              spark.sparkContext().setJobGroup("cancelled", "", true);
              return orders.count();
            },
            task -> new Thread(task).start());
    assertThat(storing.await(60, SECONDS)).isTrue();

    spark.sparkContext().cancelJobGroup("cancelled");
    faults.beforeRead = () -> {};

    assertThatFailureOf(count::join).contains("cancelled");
    awaitClosedStreams();
    assertThat(stored())
        .doesNotHaveDuplicates()
        .isSubsetOf(feed.badOffsets())
        .hasSizeLessThan(LongFeed.BAD);
  }

  private boolean staged() {
    String[] files = store.resolve("_staging").toFile().list();
    return files != null && files.length > 0;
  }

  private void failMidRecord() {
    faults.failingOffset = feed.badOffsets().get(300) + 1000;
    faults.readFailures.set(Integer.MAX_VALUE);
  }

  /** The other tasks of a failed job end a moment after it. */
  private void awaitClosedStreams() {
    long deadline = System.nanoTime() + SECONDS.toNanos(30);
    while (faults.stillOpen.get() != 0 && System.nanoTime() < deadline) {
      LockSupport.parkNanos(10_000_000);
    }
    assertThat(faults.stillOpen).hasValue(0);
  }
}
