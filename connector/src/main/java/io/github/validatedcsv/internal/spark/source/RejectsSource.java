package io.github.validatedcsv.internal.spark.source;

import io.github.validatedcsv.internal.rejects.RejectsExport;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The source {@code validatedcsv-rejects}: one row with a store's bad records as a file for their
 * sender.
 */
public final class RejectsSource extends DriverSource {
  @Override
  public String shortName() {
    return "validatedcsv-rejects";
  }

  @Override
  String columns() {
    return "records BIGINT, csv STRING";
  }

  @Override
  Stream<Row> rows(SparkSession spark, CaseInsensitiveStringMap options) {
    String store = options.get("path");
    if (store == null) {
      throw new IllegalArgumentException("Give load() the path of a quarantine store");
    }
    RejectsExport export =
        RejectsExport.of(spark, store, options.getOrDefault("pathGlobFilter", "*"));
    return Stream.of(RowFactory.create(export.records(), export.csv()));
  }
}
