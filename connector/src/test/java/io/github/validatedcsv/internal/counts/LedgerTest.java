package io.github.validatedcsv.internal.counts;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.error.FaultCode;
import io.github.validatedcsv.internal.spark.bridge.Bytes;
import io.github.validatedcsv.metrics.FaultCount;
import io.github.validatedcsv.metrics.FaultSample;
import io.github.validatedcsv.metrics.HeaderNotes;
import io.github.validatedcsv.metrics.ReadStats;
import io.github.validatedcsv.metrics.SplitCounts;
import io.github.validatedcsv.metrics.SplitNotes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.SizeEstimator;
import org.junit.jupiter.api.Test;

/** Files here hold one valid record a byte. */
class LedgerTest {
  private static final int LENGTH = 100;

  private final Ledger ledger = new Ledger();

  @Test
  void aRepeatedSplitCountsOnce() {
    ledger.add(1, whole("a", 0, LENGTH));
    ledger.add(1, whole("a", 0, LENGTH));
    ledger.add(2, whole("a", 0, LENGTH));

    assertThat(stats().valid()).isEqualTo(LENGTH);
    assertThat(stats().complete()).isTrue();
  }

  @Test
  void partialNeverReplacesComplete() {
    ledger.add(1, whole("a", 0, LENGTH));
    ledger.add(1, split("a", 1, 0, LENGTH, 7, false, null));
    for (int scan = 2; scan < 20; scan++) {
      ledger.add(scan, split("a", 1, 0, 10, 10, true, null));
    }

    assertThat(stats().valid()).isEqualTo(LENGTH);
    assertThat(stats().complete()).isTrue();
  }

  @Test
  void aFileWithAnUnreadSplitIsPartial() {
    ledger.add(1, whole("a", 0, 40));

    assertThat(stats().valid()).isEqualTo(40);
    assertThat(stats().complete()).isFalse();
  }

  @Test
  void aReplacedFileStartsAfresh() {
    ledger.add(1, whole("a", 0, LENGTH));
    ledger.add(2, split("a", 2, 0, LENGTH, 3, false, null));

    assertThat(stats().valid()).isEqualTo(3);
    assertThat(stats().complete()).isFalse();
  }

  @Test
  void anIgnoredFailureShowsUntilTheFileIsReadWell() {
    ledger.add(1, whole("a", 0, LENGTH));
    ledger.add(2, split("a", 1, 0, LENGTH, 60, false, "EOF"));
    assertThat(stats().files().get(0).failure()).contains("EOF");
    assertThat(stats().complete()).isFalse();

    ledger.add(3, whole("a", 0, LENGTH));
    assertThat(stats().complete()).isTrue();
  }

  @Test
  void interleavedScansWithAnySplitSizesNeverCountARecordTwice() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      Ledger mixed = new Ledger();
      List<CountsSink.Message> arrivals = new ArrayList<>();
      for (int scan = 1; scan <= 4; scan++) {
        int size = 1 + random.nextInt(LENGTH);
        for (int start = 0; start < LENGTH; start += size) {
          int length = Math.min(size, LENGTH - start);
          arrivals.add(new CountsSink.Message(scan, "", whole("a", start, length)));
          arrivals.add(
              new CountsSink.Message(
                  scan, "", split("a", 1, start, length, length / 2, false, null)));
        }
      }
      Collections.shuffle(arrivals, random);
      for (CountsSink.Message arrival : arrivals) {
        mixed.add(arrival.scan(), arrival.counts());
        assertThat(mixed.files().get(0).valid()).isLessThanOrEqualTo(LENGTH);
      }
      assertThat(mixed.files().get(0).valid()).isEqualTo(LENGTH);
      assertThat(mixed.files().get(0).complete()).isTrue();
    }
  }

  @Test
  void aLongStreamKeepsExactTotalsInBoundedMemory() {
    int files = Ledger.MAX_STREAM_FILES + 500;
    for (int file = 0; file < files; file++) {
      for (int action = 0; action < 2; action++) {
        ledger.add(file, whole("f" + file, 0, LENGTH));
        ledger.foldOldFiles(file);
      }
    }

    assertThat(ledger.size()).isEqualTo(Ledger.MAX_STREAM_FILES);
    assertThat(stats().valid()).isEqualTo((long) files * LENGTH);
    assertThat(stats().byColumn()).containsEntry("qty", (long) files);
    assertThat(stats().files().get(0).fileCount()).isEqualTo(500);
    assertThat(stats().complete()).isTrue();
  }

  @Test
  void aFileCostsAboutAKilobyteWhateverItsFaults() {
    for (int columns : new int[] {100, 1000}) {
      List<FaultCount> faults =
          IntStream.range(0, columns)
              .mapToObj(
                  at ->
                      new FaultCount(
                          FaultCode.INVALID_VALUE,
                          "column " + at,
                          null,
                          3,
                          Collections.nCopies(3, new FaultSample(1, "NA", "message"))))
              .toList();
      Ledger dirty = new Ledger();
      CollectionAccumulator<byte[]> inbox = new CollectionAccumulator<>();
      for (int file = 0; file < 2000; file++) {
        inbox.reset();
        new CountsSink(inbox, null, 1, () -> {})
            .accept(
                whole("s3a://bucket/feed/" + file + ".csv", 0, LENGTH)
                    .with(HeaderNotes.NONE, faults, SplitNotes.NONE));
        dirty.add(1, CountsSink.Message.of(inbox.value().get(0)).counts());
      }

      assertThat(SizeEstimator.estimate(dirty) / 2000).as("%d columns", columns).isLessThan(1200);
      assertThat(new ReadStats("", dirty.files(), true).byCode())
          .containsEntry("INVALID_VALUE", 2000L * columns * 3);
    }
  }

  @Test
  void aMessageSurvivesItsJourney() {
    CountsSink.Message message =
        new CountsSink.Message(7, "stream", split("\u00e9\n\"", 1, 0, 5, 2, false, "failure"));

    assertThat(Bytes.to(CountsSink.Message.class, Bytes.of(message))).isEqualTo(message);
  }

  private ReadStats stats() {
    return new ReadStats("", ledger.files(), true);
  }

  private static SplitCounts whole(String file, long start, long length) {
    return split(file, 1, start, length, length, true, null);
  }

  private static SplitCounts split(
      String file,
      long modified,
      long start,
      long length,
      long valid,
      boolean complete,
      String failure) {
    FaultCount fault =
        new FaultCount(
            FaultCode.INVALID_VALUE, "qty", null, 1, List.of(new FaultSample(1, null, "message")));
    return new SplitCounts(
        file,
        file,
        LENGTH,
        modified,
        start,
        length,
        valid,
        1,
        0,
        valid,
        0,
        complete,
        failure,
        HeaderNotes.NONE,
        List.of(fault),
        SplitNotes.NONE);
  }
}
