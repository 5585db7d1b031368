package io.github.validatedcsv.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.github.validatedcsv.internal.contract.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file of several members, cut anywhere or with any bit flipped, is never read as other data. */
class CodecsTest {
  private static final Configuration HADOOP = new Configuration();
  private static final Codecs CODECS =
      new Codecs(HADOOP, ReadOptions.parse(Map.of(), Map.of()).format());

  private final ByteArrayOutputStream file = new ByteArrayOutputStream();
  private final StringBuilder content = new StringBuilder();

  /** The content up to each offset at which a member ends. */
  private final Map<Integer, String> boundaries = new HashMap<>();

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst", "deflate", "snappy", "lz4"})
  void aCutWithinAMemberFails(String extension) throws IOException {
    byte[] bytes = members(extension);
    for (int length = 1; length <= bytes.length; length++) {
      assertThat(read(extension, Arrays.copyOf(bytes, length)))
          .as("cut at %d of %d", length, bytes.length)
          .isEqualTo(boundaries.get(length));
    }
  }

  /** Hadoop's framing of Snappy and LZ4 has no checksum. */
  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst", "deflate"})
  void aFlippedBitFailsOrChangesNothing(String extension) throws IOException {
    byte[] bytes = members(extension);
    int failures = 0;
    for (int bit = 0; bit < bytes.length * 8; bit++) {
      byte[] damaged = bytes.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      String text = read(extension, damaged);
      assertThat(text).as("bit %d of %d bytes", bit, bytes.length).isIn(null, content.toString());
      failures += text == null ? 1 : 0;
    }
    assertThat(failures).isGreaterThan(bytes.length * 6);
  }

  private byte[] members(String extension) throws IOException {
    Random random = new Random(1);
    for (int member = 0; member < 3; member++) {
      String text =
          random.ints(20).mapToObj(number -> number + ",x\n").collect(Collectors.joining());
      try (OutputStream out = compressor(extension)) {
        out.write(text.getBytes(UTF_8));
      }
      boundaries.put(file.size(), content.append(text).toString());
    }
    return file.toByteArray();
  }

  private OutputStream compressor(String extension) throws IOException {
    return switch (extension) {
      case "zst" -> new ZstdOutputStream(file).setChecksum(true);
      case "gz" -> new GZIPOutputStream(file);
      case "bz2" -> new BZip2CompressorOutputStream(file, 1);
      default ->
          new CompressionCodecFactory(HADOOP).getCodecByName(extension).createOutputStream(file);
    };
  }

  /** Gives null for a failure, which the reader reports with the file's name. */
  private static String read(String extension, byte[] bytes) {
    try (InputStream text =
        CODECS.find(new Path("a." + extension)).open(new ByteArrayInputStream(bytes))) {
      return new String(text.readAllBytes(), UTF_8);
    } catch (IOException | RuntimeException damage) {
      return null;
    }
  }
}
