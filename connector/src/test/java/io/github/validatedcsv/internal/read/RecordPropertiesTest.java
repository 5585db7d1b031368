package io.github.validatedcsv.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.internal.read.ReferenceReader.Result;
import io.github.validatedcsv.internal.read.ReferenceReader.Row;
import io.github.validatedcsv.internal.read.ReferenceReader.Settings;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the bytes, every split size and buffer size gives the reference reader's records. */
class RecordPropertiesTest {
  private static final int CASES = Integer.getInteger("cases", 1200);
  private static final long WHOLE = Integer.MAX_VALUE;

  @TempDir Path directory;

  @Test
  void arbitraryBytesReadAsTheReferenceReadsThem() throws IOException {
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 7919L);
      Settings settings = settings(random);
      byte[] bytes =
          (random.nextBoolean() ? noise(random, settings) : damagedTable(random, settings))
              .getBytes(ISO_8859_1);
      assertReadsAsReference(
          directory,
          bytes,
          settings,
          1 + random.nextInt(200),
          1 + bytes.length / (1 + random.nextInt(12)));
    }
  }

  static void assertReadsAsReference(
      Path directory, byte[] bytes, Settings settings, int buffer, int split) throws IOException {
    Path file = Files.write(directory.resolve("data.csv"), bytes);
    Result expected = ReferenceReader.read(bytes, settings);
    Map<String, String> options = settings.options();
    String context = settings + " on " + Wording.escape(new String(bytes, ISO_8859_1));
    assertSame(PipelineRun.read(file, settings.width(), options, WHOLE), expected, context);
    options.put("inputBufferSize", String.valueOf(buffer));
    assertSame(
        PipelineRun.read(file, settings.width(), options, split),
        expected,
        "buffer " + buffer + ", split " + split + ", " + context);
  }

  private static void assertSame(Result actual, Result expected, String context) {
    for (int row = 0; row < Math.min(actual.rows().size(), expected.rows().size()); row++) {
      assertThat(actual.rows().get(row)).as("%s", context).isEqualTo(expected.rows().get(row));
    }
    assertThat(actual).as("%s", context).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "GBK", "GB18030", "Shift_JIS", "ISO-2022-JP"})
  void otherCharsetsGiveTheSameRowsAtTheirOwnOffsets(String name) throws IOException {
    Charset charset = Charset.forName(name);
    for (int seed = 0; seed < CASES / 30; seed++) {
      Random random = new Random(seed * 7919L);
      Settings settings = new Settings(3, "|", null, null, 1 << 20, false, false);
      // Some of these have a trail byte that is a bar, a backslash or a line feed.
      String text =
          damagedTable(random, settings)
              .replaceAll("[^\\x00-\\x7F]+", "表上丂")
              .replace("丂", name.startsWith("GB") ? "亅" : "竹");
      byte[] utf8 = text.getBytes(UTF_8);
      Path file = Files.write(directory.resolve("data.csv"), text.getBytes(charset));
      Map<String, String> options = settings.options();
      options.put("encoding", name);
      List<Row> expected = new ArrayList<>();
      for (Row row : ReferenceReader.read(utf8, settings).rows()) {
        long offset = new String(utf8, 0, (int) row.offset(), UTF_8).getBytes(charset).length;
        String raw =
            row.raw() == null
                ? null
                : new String(
                    new String(row.raw().getBytes(ISO_8859_1), UTF_8).getBytes(charset),
                    ISO_8859_1);
        expected.add(new Row(offset, row.line(), raw, row.values(), row.codes()));
      }
      List<Row> actual = PipelineRun.read(file, 3, options, 50 + random.nextInt(900)).rows();
      if (name.startsWith("ISO-2022")) {
        assertThat(actual)
            .usingRecursiveFieldByFieldElementComparatorIgnoringFields("raw")
            .isEqualTo(expected);
      } else {
        assertThat(actual).as(Wording.escape(text)).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"~", "~!", "~~", "\u00b6"})
  void aChosenLineSeparatorActsAsALineFeedDoes(String lineSeparator) throws IOException {
    for (int seed = 0; seed < CASES / 30; seed++) {
      Random random = new Random(seed * 7919L);
      Settings settings = new Settings(2, ",", null, null, 1 << 20, false, false);
      String text = damagedTable(random, settings).replaceAll("[\r\\x80-\\xFF]", "");
      String encoded = new String(lineSeparator.getBytes(UTF_8), ISO_8859_1);
      Path file =
          Files.writeString(directory.resolve("data.csv"), text.replace("\n", lineSeparator));
      Map<String, String> options = settings.options();
      options.put("lineSep", lineSeparator);
      options.put("inputBufferSize", String.valueOf(1 + random.nextInt(300)));
      assertThat(PipelineRun.read(file, 2, options, 20 + random.nextInt(400)).rows())
          .extracting(
              row ->
                  row.line()
                      + " "
                      + row.codes()
                      + String.valueOf(row.values()).replace(encoded, "\n"))
          .isEqualTo(
              ReferenceReader.read(text.getBytes(UTF_8), settings).rows().stream()
                  .map(row -> row.line() + " " + row.codes() + row.values())
                  .toList());
    }
  }

  @Test
  void largeFilesCrossStripsBatchesAndLookBehindWindows() throws IOException {
    Random random = new Random(1);
    Settings settings = new Settings(3, ",", "\\", null, 300, true, false);
    StringBuilder text = new StringBuilder();
    while (text.length() < 700_000) {
      text.append(damagedTable(random, settings));
    }
    Path file = Files.write(directory.resolve("data.csv"), text.toString().getBytes(ISO_8859_1));
    Result expected = ReferenceReader.read(Files.readAllBytes(file), settings);
    for (long split : new long[] {WHOLE, 90_001}) {
      assertSame(PipelineRun.read(file, 3, settings.options(), split), expected, "split " + split);
    }
  }

  @Test
  void rfcOutputReadsBackUnlessItIsAlsoWhatSparkWrites() throws IOException {
    Random random = new Random(2);
    Settings settings = new Settings(2, ",", null, null, 1 << 20, false, true);
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("say \"hi\"", "so that the file shows its dialect")));
    for (int row = 0; row < 2000; row++) {
      table.add(
          Stream.generate(() -> "x" + pieces(random, 6, "a", "\"", "\\", ",", "\n", " "))
              .limit(2)
              .toList());
    }
    String text =
        table.stream()
            .map(
                row ->
                    row.stream()
                        .map(value -> '"' + value.replace("\"", "\"\"") + '"')
                        .collect(Collectors.joining(",")))
            .collect(Collectors.joining("\r\n"));
    Path file = Files.writeString(directory.resolve("data.csv"), text);
    assertThat(PipelineRun.read(file, 2, settings.options(), 5000).rows())
        .extracting(Row::values)
        .isEqualTo(table);
  }

  static Settings settings(Random random) {
    return new Settings(
        1 + random.nextInt(4),
        pick(random, ",", ",", ",", "\t", "||", " ", ", "),
        pick(random, null, null, null, "\"", "\\"),
        pick(random, null, null, true, false),
        pick(random, 1 << 20, 1 << 20, 12, 40, 150),
        random.nextInt(4) == 0,
        random.nextInt(5) == 0);
  }

  private static String noise(Random random, Settings settings) {
    String separator = settings.separator();
    return pieces(
        random,
        300,
        "\"",
        "\"",
        "\"",
        separator,
        separator,
        "\n",
        "\n",
        "\r\n",
        "\r",
        "\\",
        "a",
        "bc",
        " ",
        "#",
        "|",
        "\n" + ReferenceReader.BYTE_ORDER_MARK);
  }

  /** Mostly well-formed records, so that the fast path has its share, with a few bytes changed. */
  private static String damagedTable(Random random, Settings settings) {
    String separator = settings.separator();
    StringBuilder text = new StringBuilder();
    for (int rows = random.nextInt(60); rows > 0; rows--) {
      for (int field = 0; field < settings.width(); field++) {
        text.append(field == 0 ? "" : separator);
        if (random.nextInt(3) == 0) {
          text.append('"')
              .append(
                  pieces(
                      random,
                      7,
                      "a",
                      "long text",
                      separator,
                      "\"\"",
                      "\n",
                      "\r\n",
                      "\u00e2\u0082\u00ac",
                      random.nextInt(5) == 0 ? "\\\"" : "b",
                      random.nextInt(5) == 0 ? "\\\\" : "\\x"))
              .append('"');
        } else {
          text.append(pieces(random, 4, "a", "12345", "\u00c3\u00a9", "\u00f0\u009f\u0098\u0080"));
        }
      }
      text.append(pick(random, "\n", "\n", "\n", "\r\n", "\r", "\n\n"));
    }
    text.append(pieces(random, 5, separator + "\n", separator + separator + "\n", " \n"));
    for (int damage = random.nextInt(6); damage > 0 && text.length() > 1; damage--) {
      int at = 1 + random.nextInt(text.length() - 1);
      text.replace(
          at,
          at + random.nextInt(2),
          pick(
              random,
              "",
              "\"",
              separator,
              "\n",
              "\\",
              " ",
              "\u00e9",
              "#",
              "\n" + ReferenceReader.BYTE_ORDER_MARK));
    }
    return text.toString();
  }

  private static String pieces(Random random, int most, String... choices) {
    return Stream.generate(() -> pick(random, choices))
        .limit(random.nextInt(most))
        .collect(Collectors.joining());
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
