package io.github.validatedcsv.internal.spark.format;

import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.internal.spark.scan.ReadDefinition;
import java.util.List;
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
    // Spark does not yet say which of a table's columns are partitions, so any may be. The schema
    // is held against a contract when the stream starts.
    List<String> columns = schema.isDefined() ? List.of(schema.get().fieldNames()) : List.of();
    Map<String, String> lenient =
        ScalaInterop.scalaMap(ReadDefinition.partitionedBy(columns, ScalaInterop.javaMap(options)));
    return new CsvStream(context.sparkSession(), lenient, schema).describe();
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
