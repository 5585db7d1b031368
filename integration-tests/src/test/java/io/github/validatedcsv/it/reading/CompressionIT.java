package io.github.validatedcsv.it.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionIT extends ReadingTestBase {
  private static final String SCHEMA = "id INT, note STRING";
  private static final int RECORDS = 20_000;

  /** Returns a header, {@link #RECORDS} two-line records, and one bad record. */
  private static byte[] compressed(String extension) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Random random = new Random(1);
    String records =
        IntStream.range(0, RECORDS)
            .mapToObj(id -> id + ",\"" + random.nextInt() + "\nx,x\"\n")
            .collect(joining("", "id,note\n", "bad,x\n"));
    try (OutputStream out = compressor(extension, bytes)) {
      out.write(records.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static OutputStream compressor(String extension, OutputStream out) throws IOException {
    return switch (extension) {
      case "zst", "zstd" -> new ZstdOutputStream(out);
      case "gz", "gzip" -> new GZIPOutputStream(out);
      case "bz2" -> new BZip2CompressorOutputStream(out, 1);
      default ->
          new CompressionCodecFactory(new Configuration())
              .getCodecByName(extension)
              .createOutputStream(out);
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "gzip", "bz2", "zst", "zstd", "deflate", "snappy", "lz4"})
  void aFileLargerThanASplitIsReadOnce(String extension) throws IOException {
    splitAt(50_000);
    String file = write("data.csv." + extension, compressed(extension));
    Dataset<Row> frame = reader(SCHEMA, "mode=PERMISSIVE").load(file);
    assertThat(
            rows(
                frame.selectExpr(
                    "count(id)", "sum(id)", "count(_corrupt_record)", "max(_csv_line)")))
        .containsExactly("20000|199990000|1|40002");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst", "deflate", "snappy", "lz4"})
  void aTruncatedFileFailsByName(String extension) throws IOException {
    byte[] whole = compressed(extension);
    String file = write("cut.csv." + extension, Arrays.copyOf(whole, whole.length * 3 / 4));
    assertThatThrownBy(() -> reader(SCHEMA, "mode=DROPMALFORMED").load(file).count())
        .hasMessageContainingAll("FAILED_READ_FILE", "cut.csv." + extension);
  }

  @Test
  void aWrongChecksumFailsByName() throws IOException {
    byte[] content = compressed("gz");
    content[content.length - 6] ^= 1;
    String file = write("damaged.csv.gz", content);
    assertThatThrownBy(() -> reader(SCHEMA, "mode=DROPMALFORMED").load(file).count())
        .hasMessageContaining("damaged.csv.gz");
  }

  @Test
  void anIgnoredCorruptFileShowsInTheStats() throws IOException {
    byte[] whole = compressed("gz");
    write("cut.csv.gz", Arrays.copyOf(whole, whole.length / 2));
    write("whole.csv", "id,note\n1,x\n");
    long count = reader(SCHEMA, "ignoreCorruptFiles=true").load(directory.toString()).count();
    assertThat(rows(stats().selectExpr("substring_index(file, '/', -1)", "complete", "bad")))
        .containsExactlyInAnyOrder("cut.csv.gz|false|0", "whole.csv|true|0");
    assertThat(totals()).startsWith(count + "|");
  }

  @Test
  void anUnknownCompressionIsNotReadAsText() throws IOException {
    String file = write("data.csv.xz", compressed("gz"));
    assertThatFailureOf(() -> reader("line STRING").load(file).count()).contains("data.csv.xz");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst", "deflate", "snappy", "lz4"})
  void aCutInALaterMemberFailsByName(String extension) throws IOException {
    byte[] member = compressed(extension);
    String file =
        write("cut.csv." + extension, ArrayUtils.addAll(member, Arrays.copyOf(member, 9)));

    assertThatThrownBy(() -> reader(SCHEMA, "mode=DROPMALFORMED").load(file).count())
        .hasMessageContainingAll("FAILED_READ_FILE", "cut.csv." + extension);
  }

  @Test
  void aFileThatIsCutShortIsOverAnyBudget() throws IOException {
    byte[] whole = compressed("gz");
    String file = write("cut.csv.gz", Arrays.copyOf(whole, whole.length / 2));

    assertThatThrownBy(
            () -> reader(SCHEMA, "ignoreCorruptFiles=true", "maxBadRecords=9").load(file).count())
        .hasMessageContainingAll("lost the end of", "cut.csv.gz");
  }

  /** Past its first mebibyte, a file is decompressed on another thread. */
  @Test
  void aLongFileIsReadWholeFailsWhereItIsCutAndLeavesNoThreadBehind() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = compressor("gz", bytes)) {
      out.write(
          IntStream.range(0, 600_000)
              .mapToObj(id -> id + ",x\n")
              .collect(joining())
              .getBytes(UTF_8));
    }
    String whole = write("whole.csv.gz", bytes.toByteArray());
    String cut = write("cut.csv.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 3));
    assertThat(rows(reader(SCHEMA).load(whole).selectExpr("sum(id)")))
        .containsExactly("179999700000");
    assertThat(reader(SCHEMA).load(whole).where("id > 300000").first().getInt(0))
        .isEqualTo(300_001);
    assertThatFailureOf(() -> reader(SCHEMA).load(cut).count()).contains("cut.csv.gz", "cut short");
    assertThat(reader(SCHEMA, "ignoreCorruptFiles=true").load(cut).count()).isGreaterThan(590_000);
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("validatedcsv"));
  }
}
