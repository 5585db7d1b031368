package io.github.validatedcsv.internal.contract;

import io.github.validatedcsv.internal.wording.Wording;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What is demanded of each file as a whole.
 *
 * @param judged whether files get a verdict before any row is delivered
 * @param rejecting whether a bad file is left out, rather than failing the read
 * @param keys the columns of each unique key, by the option that names them
 */
public record FileOptions(
    boolean judged,
    boolean rejecting,
    long maxBadRecords,
    double maxBadRatio,
    long minRecords,
    Map<String, List<String>> keys)
    implements Serializable {

  static FileOptions from(OptionValues values) {
    Map<String, List<String>> keys = new TreeMap<>();
    Stream.concat(
            Stream.of("unique"),
            values.suffixed("unique").keySet().stream().map(name -> "unique." + name))
        .filter(option -> values.text(option) != null)
        .forEach(option -> keys.put(option, values.list(option)));
    keys.forEach(
        (option, columns) -> {
          if (columns.isEmpty()) {
            values.fault(Wording.escape(option) + " must name a column");
          }
        });
    boolean judged =
        !values.suffixed("fileRule").isEmpty()
            || Stream.of(
                    "onBadFile",
                    "maxBadRecordsPerFile",
                    "maxBadRatioPerFile",
                    "minRecordsPerFile",
                    "trailer")
                .anyMatch(option -> values.text(option) != null);
    return new FileOptions(
        judged,
        values.departs("onBadFile", "fail", "reject"),
        Objects.requireNonNullElse(
            values.whole("maxBadRecordsPerFile", 0, Long.MAX_VALUE), Long.MAX_VALUE),
        values.ratio("maxBadRatioPerFile"),
        Objects.requireNonNullElse(values.whole("minRecordsPerFile", 0, Long.MAX_VALUE), 0L),
        keys);
  }
}
