package io.github.validatedcsv.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import io.github.validatedcsv.ValidatedCsv;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** 64 MB of two-line records. One in a hundred is bad: by its type and by a rule, in turn. */
final class Feed {
  static final int RECORDS = 400_000;
  static final int SPLITS = 4;

  private static final int RECORD_BYTES = 160;
  private static final String HEADER = "id,qty,note\n";

  static final long BYTES = HEADER.length() + (long) RECORDS * RECORD_BYTES;

  private Feed() {}

  static void write(OutputStream file) throws IOException {
    try (Writer out = new BufferedWriter(new OutputStreamWriter(file, UTF_8))) {
      out.write(HEADER);
      for (int id = 0; id < RECORDS; id++) {
        String start = id + "," + (!isBad(id) ? "1" : id % 200 == 7 ? "two" : "-3") + ",\"a\n1,1,";
        out.write(start + "x".repeat(RECORD_BYTES - start.length() - 2) + "\"\n");
      }
    }
  }

  private static boolean isBad(int id) {
    return id % 100 == 7;
  }

  static void splitInto(SparkSession spark, int splits) {
    spark.conf().set("spark.sql.files.maxPartitionBytes", BYTES / splits + 1);
    spark.conf().set("spark.sql.files.minPartitionNum", 1);
  }

  static DataFrameReader reader(SparkSession spark) {
    return spark
        .read()
        .format("validatedcsv")
        .schema("id INT, qty INT, note STRING")
        .option("header", true)
        .option("multiLine", true) // Each line looks like a record, to make splitting hard.
        .option("mode", "DROPMALFORMED")
        .option("rule.positive", "qty > 0");
  }

  /** Runs a query, and describes its rows, its counts and the store. */
  static String outcome(Dataset<Row> records, String store) {
    Row rows = records.agg(count("id"), sum("id")).first();
    Row stored =
        records.sparkSession().read().json(store).agg(count("offset"), sum("offset")).first();
    return "rows %s, %s %s, store %s"
        .formatted(rows, ValidatedCsv.stats(records), ValidatedCsv.stats(records).byCode(), stored);
  }

  /** What {@link #outcome} must say, worked out without the reader. */
  static String expectedOutcome() {
    long validIds = 0;
    long badOffsets = 0;
    for (int id = 0; id < RECORDS; id++) {
      validIds += isBad(id) ? 0 : id;
      badOffsets += isBad(id) ? HEADER.length() + (long) id * RECORD_BYTES : 0;
    }
    return ("rows [396000,%s], 400,000 records: 396,000 valid, 4,000 bad, 0 skipped"
            + " {INVALID_VALUE=2000, RULE_VIOLATION=2000}, store [4000,%s]")
        .formatted(validIds, badOffsets);
  }
}
