package io.github.validatedcsv.internal.spark.write;

import com.univocity.parsers.csv.CsvWriterSettings;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.decode.CountedTime;
import io.github.validatedcsv.internal.decode.NumberSyntax;
import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.internal.spark.scan.ReadDefinition;
import io.github.validatedcsv.internal.wording.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.types.FractionalType;
import org.apache.spark.sql.types.StructType;

/** Options for Spark's CSV generator under which it loses nothing that a read could give back. */
final class WriteDialect extends CSVOptions {
  private static final long serialVersionUID = 1L;

  private static final List<String> TAKEN_AS_GIVEN =
      List.of("compression", "codec", "extension", "quoteAll");

  private final boolean quotesAll;

  WriteDialect(Map<String, String> options, boolean quotesAll) {
    super(ScalaInterop.scalaMap(options), false, Objects.requireNonNull(options.get("timeZone")));
    this.quotesAll = quotesAll;
  }

  /** Refuses a target whose files Spark's generator cannot produce. */
  static Map<String, String> optionsFor(ReadDefinition target, StructType columns) {
    ReadOptions options = target.options();
    List<String> obstacles = obstacles(target, columns);
    if (!obstacles.isEmpty()) {
      throw new UnsupportedOperationException(
          ("Cannot write with the options " + String.join(", ", obstacles))
              + ": Spark's CSV writer does not follow them, so the rows would not read back");
    }
    // Left to itself, Spark cuts times to the millisecond or second, and offsets to the minute.
    String offset = options.values("").legacyTimeParser() ? "XXX" : "XXXXX";
    Map<String, String> writer = new HashMap<>();
    writer.put("timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS" + offset);
    writer.put("timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");
    writer.put("timeFormat", "HH:mm:ss.SSSSSS");
    writer.putAll(options.recognised());
    // The charset is applied to the stream, as Spark's writer knows only a few.
    writer.keySet().removeAll(List.of("encoding", "quarantinePath", "maxColumns", "multiLine"));
    writer.computeIfPresent(
        "sep",
        (key, text) -> Objects.requireNonNull(options.format().separator()).replace("\\", "\\\\"));
    TAKEN_AS_GIVEN.forEach(
        option -> writer.compute(option, (key, none) -> target.sparkOptions().get(option)));
    return writer;
  }

  private static List<String> obstacles(ReadDefinition target, StructType columns) {
    ReadOptions options = target.options();
    List<String> obstacles = new ArrayList<>();
    options.columnOptions().stream()
        .filter(option -> !option.startsWith("header"))
        .forEach(option -> obstacles.add(Wording.escape(option)));
    if (Objects.requireNonNullElse(options.header().skipRows(), 0L) > 0) {
      obstacles.add("skipRows");
    }
    if (options.format().skipFooterRows() > 0) {
      obstacles.add("skipFooterRows");
    }
    Stream.of("trailer", "numberFormat", "skipRowsAfterHeader", "readCompression", "rejects")
        .filter(option -> options.given().containsKey(option))
        .forEach(obstacles::add);
    Stream.of("dateFormat", "timestampFormat", "timestampNTZFormat")
        .filter(option -> CountedTime.named(options.given().get(option)) != null)
        .forEach(obstacles::add);
    if (target.sparkOptions().containsKey("modifiedBefore")) {
      obstacles.add("modifiedBefore");
    }
    if (new NumberSyntax(options.values("")).decimalMark() != '.'
        && Stream.of(columns.fields()).anyMatch(it -> it.dataType() instanceof FractionalType)) {
      obstacles.add("locale");
    }
    return obstacles;
  }

  @Override
  public CsvWriterSettings asWriterSettings() {
    CsvWriterSettings settings = super.asWriterSettings();
    settings.setQuoteAllFields(quotesAll || quoteAll());
    settings.trimValues(false);
    // A null stays bare, to tell it from an empty string, even if that leaves its line empty.
    settings.setQuoteNulls(false);
    settings.setSkipEmptyLines(false);
    return settings;
  }
}
