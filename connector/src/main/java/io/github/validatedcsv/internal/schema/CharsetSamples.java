package io.github.validatedcsv.internal.schema;

import static java.util.stream.Collectors.joining;

import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Shows a line that does not decode as some likely charsets would have it. A person can tell which.
 */
final class CharsetSamples {
  private static final List<String> LIKELY =
      List.of("windows-1252", "windows-1250", "windows-1251", "GBK", "Shift_JIS");
  private static final int SHOWN_BYTES = 70;

  private CharsetSamples() {}

  static String describe(
      SparkSession session, ReadOptions given, Configuration configuration, List<Split> files) {
    Map<String, String> asLines =
        Map.of("header", "false", "sep", "\n", "quote", "", "encoding", given.format().encoding());
    StructType columns = StructType.fromDDL("line STRING, _corrupt_bytes BINARY");
    Map<String, String> options = new HashMap<>(asLines);
    Stream.of("readCompression", "archivePathFilter")
        .forEach(key -> options.put(key, given.given().get(key)));
    ReadPlan plan =
        ReadPlan.of(
                Contract.of(
                    session, ReadOptions.parse(options, Map.of()), columns, new StructType()))
            .quietly();
    String lead =
        "Some lines are not " + given.format().encoding() + ". Set encoding to the charset ";
    try (BatchReader reader = new BatchReader(plan, configuration, files, null, counts -> {})) {
      while (reader.next()) {
        for (int row = 0; row < reader.get().numRows(); row++) {
          if (!reader.get().column(1).isNullAt(row)) {
            return lead
                + "under which this reads well:"
                + samples(reader.get().column(1).getBinary(row));
          }
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return lead + "of the file, such as UTF-16LE.";
  }

  private static String samples(byte[] line) {
    int first = IntStream.range(0, line.length).filter(at -> line[at] < 0).findFirst().orElse(0);
    int from = Math.max(first - SHOWN_BYTES / 3, 0);
    return LIKELY.stream()
        .map(
            name ->
                "\n  "
                    + StringUtils.rightPad(name, 14)
                    + Wording.escape(
                        new String(
                            line,
                            from,
                            Math.min(SHOWN_BYTES, line.length - from),
                            Charset.forName(name))))
        .collect(joining());
  }
}
