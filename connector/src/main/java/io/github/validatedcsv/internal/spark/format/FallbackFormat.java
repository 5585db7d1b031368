package io.github.validatedcsv.internal.spark.format;

import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map;

/**
 * The format that Spark falls back to from the provider. It starts streams itself, because Spark
 * would drop NOT NULL on the way to the reader.
 */
public final class FallbackFormat extends CsvFormat implements StreamSourceProvider {
  @Override
  public Tuple2<String, StructType> sourceSchema(
      SQLContext context, Option<StructType> schema, String provider, Map<String, String> options) {
    return new CsvStream(context.sparkSession(), options, schema).describe();
  }

  @Override
  public Source createSource(
      SQLContext context,
      String metadataPath,
      Option<StructType> schema,
      String provider,
      Map<String, String> options) {
    return new CsvStream(context.sparkSession(), options, schema).open(metadataPath);
  }
}
