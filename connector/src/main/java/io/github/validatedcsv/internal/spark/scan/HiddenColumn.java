package io.github.validatedcsv.internal.spark.scan;

import java.util.List;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/** One of the connector's columns that a query can name although the schema does not. */
public record HiddenColumn(String name, DataType dataType) implements MetadataColumn {
  public static MetadataColumn[] of(List<StructField> fields) {
    return fields.stream()
        .map(field -> new HiddenColumn(field.name(), field.dataType()))
        .toArray(MetadataColumn[]::new);
  }
}
