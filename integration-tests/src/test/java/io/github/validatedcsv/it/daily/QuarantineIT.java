package io.github.validatedcsv.it.daily;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.ValidatedCsv;
import io.github.validatedcsv.quarantine.QuarantineStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

class QuarantineIT extends LongFeedTestBase {
  @Test
  void holdsEachRecordOnceAfterLimitsRepeatsAndOtherSplitSizes() {
    Dataset<Row> orders = storing().load(input());
    orders.limit(1).collect();
    assertThat(stored()).doesNotHaveDuplicates().isSubsetOf(feed.badOffsets());

    for (int splits : new int[] {4, 4, 1, 11}) {
      splitInto(splits);
      assertThat(orders.count()).isEqualTo(LongFeed.VALID);
    }
    orders.limit(1).collect();
    storing().option("mode", "PERMISSIVE").option("name", "other").load(input()).count();

    assertThat(stored()).isEqualTo(feed.badOffsets());
    assertThat(store.toFile().list()).as("three cells and the fixed entries").hasSize(3 + 4);
    assertThat(store.resolve("_staging")).isEmptyDirectory();
  }

  @Test
  void holdsEachRecordOnceAfterATaskDiesMidway() {
    splitInto(1);
    faults.failingOffset = feed.length() * 3 / 4;
    faults.readFailures.set(1);
    Dataset<Row> orders = storing().load(input());

    assertThat(orders.count()).isEqualTo(LongFeed.VALID);

    assertThat(faults.readFailures.get()).as("the failure was met, then passed").isNegative();
    assertThat(stored()).isEqualTo(feed.badOffsets());
    assertThat(ValidatedCsv.stats(orders).bad()).isEqualTo(LongFeed.BAD);
  }

  @Test
  void holdsEachRecordOnceAfterTwoConcurrentReaders() {
    splitInto(1);
    Dataset<Row> first = storing().load(input());
    Dataset<Row> second =
        LongFeed.reader(spark.newSession())
            .option("fs.faulty.impl", FaultyFileSystem.class.getName())
            .option("quarantinePath", store.toString())
            .load(input());

    CompletableFuture<Long> other = CompletableFuture.supplyAsync(second::count);

    assertThat(List.of(first.count(), other.join())).containsOnly((long) LongFeed.VALID);
    assertThat(stored()).isEqualTo(feed.badOffsets());
  }

  @Test
  void holdsEachRecordOnceAfterAStreamReplaysABatch() throws Exception {
    write("in/1.csv", "id,qty\n1,x\n2,2\n");
    Dataset<Row> orders =
        spark
            .readStream()
            .format("validatedcsv")
            .schema("id INT, qty INT")
            .option("quarantinePath", store.toString())
            .load(directory.resolve("in").toString());
    AtomicBoolean crash = new AtomicBoolean(true);
    DataStreamWriter<Row> job =
        orders
            .writeStream()
            .option("checkpointLocation", directory.resolve("checkpoint").toString())
            .trigger(Trigger.AvailableNow())
            .foreachBatch(
                (VoidFunction2<Dataset<Row>, Long>)
                    (batch, id) -> {
                      batch.count();
                      if (crash.getAndSet(false)) {
                        throw new IllegalStateException("crash before the commit");
                      }
                    });
    assertThatFailureOf(() -> job.start().awaitTermination()).contains("crash before the commit");
    write("in/2.csv", "id,qty\n3,y\n");

    job.start().awaitTermination();

    assertThat(rows(spark.read().json(store.toString()).select("record")))
        .containsExactlyInAnyOrder("1,x", "3,y");
    assertThat(ValidatedCsv.stats(orders)).hasToString("3 records: 1 valid, 2 bad, 0 skipped");
  }

  @Test
  void isEmptyAndCanBeQueriedAfterACleanRead() {
    storing().load(write("clean.csv", "id,qty,note\n1,1,a\n")).count();

    assertThat(spark.read().json(store.toString()).count()).isZero();
  }

  @Test
  void keepsTheRecordItsReasonsAndItsUndecodableBytes() {
    storing().load(write("a.csv", "id,qty,note\nx,-1,a\n2,2,café\n".getBytes(ISO_8859_1))).count();

    Dataset<Row> records = spark.read().schema(QuarantineStore.SCHEMA).json(store.toString());
    assertThat(
            rows(
                records
                    .orderBy("offset")
                    .selectExpr(
                        "endswith(file, '/a.csv') AND file_modified IS NOT NULL",
                        "offset",
                        "record",
                        "array_join(errors.code, ' ')",
                        "decode(bytes, 'ISO-8859-1')")))
        .containsExactly(
            "true|12|x,-1,a|INVALID_VALUE RULE_VIOLATION|null",
            "true|19|2,2,caf\ufffd|INVALID_ENCODING|2,2,café");
  }

  @Test
  void anUnwritableStoreFailsTheRead() throws Exception {
    Files.createFile(store);

    assertThatFailureOf(() -> storing().load(input()).count()).contains("quarantinePath");
  }

  @Test
  void aBudgetIsExactOverManySplitsAndAFailedJobWritesNothing() {
    splitInto(11);
    Dataset<Row> over = LongFeed.reader(spark).option("maxBadRecords", 439).load(input());
    String output = directory.resolve("out").toString();

    assertThatFailureOf(() -> over.select("id").write().parquet(output))
        .contains("maxBadRecords", "440");

    assertThat(directory.resolve("out")).doesNotExist();
    String yesterday = write("out/yesterday.parquet", "kept");
    assertThatFailureOf(() -> over.write().mode("overwrite").parquet(output))
        .contains("maxBadRecords");
    assertThat(Path.of(yesterday)).exists();
    assertThat(ValidatedCsv.stats(over).bad()).isEqualTo(LongFeed.BAD);
    assertThat(LongFeed.reader(spark).option("maxBadRecords", 440).load(input()).count())
        .isEqualTo(LongFeed.VALID);
  }
}
