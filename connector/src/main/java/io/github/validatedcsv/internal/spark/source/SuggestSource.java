package io.github.validatedcsv.internal.spark.source;

import io.github.validatedcsv.internal.contract.IdleOptions;
import io.github.validatedcsv.internal.schema.SchemaSuggester;
import io.github.validatedcsv.internal.spark.scan.FileListing;
import io.github.validatedcsv.internal.spark.scan.ReadDefinition;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.suggest.SuggestedColumn;
import io.github.validatedcsv.suggest.Suggestion;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The source {@code validatedcsv-suggest}: one row with a schema for the files it is given. */
public final class SuggestSource extends DriverSource {
  @Override
  public String shortName() {
    return "validatedcsv-suggest";
  }

  @Override
  String columns() {
    return "ddl STRING, options MAP<STRING, STRING>, columns ARRAY<STRUCT<name: STRING,"
        + " type: STRING, share: DOUBLE, nulls: BIGINT, misfits: ARRAY<STRING>, note: STRING>>,"
        + " text STRING, json STRING, contract STRING";
  }

  @Override
  Stream<Row> rows(SparkSession spark, CaseInsensitiveStringMap options) {
    Suggestion suggestion = suggest(spark, options.asCaseSensitiveMap(), List.of());
    return Stream.of(
        RowFactory.create(
            suggestion.ddl(),
            suggestion.options(),
            suggestion.columns().stream().map(SuggestSource::column).toList(),
            suggestion.text(),
            suggestion.json(),
            suggestion.contract()));
  }

  /** Suggests a schema for these paths and any in the options. */
  public static Suggestion suggest(
      SparkSession spark, Map<String, String> given, List<String> paths) {
    ReadDefinition read = ReadDefinition.of(spark, ReadDefinition.withPaths(given, paths), null);
    FileListing files = FileListing.of(spark, read);
    // Unknown keys are left out, as they may be credentials for Hadoop.
    Map<String, String> known = new TreeMap<>(read.sparkOptions());
    known.keySet().removeAll(IdleOptions.unknown(known.keySet()));
    known.keySet().removeIf(key -> key.startsWith("validatedcsv."));
    known.computeIfPresent("quarantinePath", (key, path) -> Wording.withoutCredentials(path));
    return new SchemaSuggester(spark, read.hadoopConf(spark), files.dataFiles())
        .suggest(read.options(), known, files.partitionSchema());
  }

  private static Row column(SuggestedColumn column) {
    return RowFactory.create(
        column.name(),
        column.type(),
        column.share(),
        column.nulls(),
        column.misfits(),
        column.note());
  }
}
