package io.github.validatedcsv.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.decode.FastDecoderTest;
import io.github.validatedcsv.internal.read.ReferenceReader.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * For Jazzer: the first bytes choose settings, and the rest is a file that must read as the
 * reference reads it, or values on which a fast decoder must agree with its parser.
 */
public final class FuzzTarget {
  private static final int CHOICES = 5;
  private static Path directory;

  private FuzzTarget() {}

  public static void fuzzerInitialize() throws IOException {
    directory = Files.createTempDirectory("validatedcsv-fuzz");
    directory.toFile().deleteOnExit();
    directory.resolve("data.csv").toFile().deleteOnExit();
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length <= CHOICES) {
      return;
    }
    int[] choices = IntStream.range(0, CHOICES).map(at -> input[at] & 0xFF).toArray();
    byte[] content = Arrays.copyOfRange(input, CHOICES, input.length);
    if (choices[0] % 2 == 0) {
      FastDecoderTest.assertAgreement(
          choices[1], List.of(new String(content, UTF_8).split("\n", -1)));
    } else if (!hasPreamble(content) && !looksCompressed(content)) {
      Settings settings =
          RecordPropertiesTest.settings(new Random((choices[1] * 256L + choices[2]) * 7919));
      int split = Math.max(1 + choices[4], content.length / 8);
      RecordPropertiesTest.assertReadsAsReference(
          directory, content, settings, 1 + choices[3], split);
    }
  }

  /** Such a file is refused by its signature, and has no records to compare. */
  private static boolean looksCompressed(byte[] content) {
    return new String(content, ISO_8859_1)
        .matches(
            "(?s)(\\x1F\\x8B\\x08|PK\\x03\\x04|\\(\\xB5/\\xFD|BZh[1-9]1AY&SY|.{256}\\x00ustar).*");
  }

  /** The reference reader knows of records only, not of byte-order marks and sep= lines. */
  private static boolean hasPreamble(byte[] content) {
    return new String(content, ISO_8859_1)
        .matches("(?is)(\\xEF\\xBB\\xBF|\\xFE\\xFF|\\xFF\\xFE|\\x00\\x00\\xFE\\xFF|\"?sep=).*");
  }
}
