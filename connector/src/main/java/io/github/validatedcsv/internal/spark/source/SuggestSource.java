package io.github.validatedcsv.internal.spark.source;

import io.github.validatedcsv.internal.schema.SchemaSuggester;
import io.github.validatedcsv.suggest.SuggestedColumn;
import io.github.validatedcsv.suggest.Suggestion;
import java.util.List;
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
        + " text STRING, json STRING";
  }

  @Override
  List<Row> rows(SparkSession spark, CaseInsensitiveStringMap options) {
    // The options hold the paths, and the read takes them from there.
    Suggestion suggestion = SchemaSuggester.suggest(spark, options.asCaseSensitiveMap(), List.of());
    return List.of(
        RowFactory.create(
            suggestion.ddl(),
            suggestion.options(),
            suggestion.columns().stream().map(SuggestSource::column).toList(),
            suggestion.text(),
            suggestion.json()));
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
