package io.github.validatedcsv.internal.spark.bridge;

import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat$;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;

/** Vectors of what is the same for every row of a split. They answer for any row. */
public record ConstantVectors(Split split, int rows) {

  public ColumnVector partition(int ordinal, DataType type) {
    ConstantColumnVector vector = new ConstantColumnVector(rows, type);
    Object value = split.file().partitionValues().get(ordinal, type);
    if (value instanceof Decimal written && type instanceof DecimalType declared) {
      // The value has the scale of the directory's name, and a vector takes its digits as they are.
      Decimal scaled = written.clone();
      value = scaled.changePrecision(declared.precision(), declared.scale()) ? scaled : null;
    }
    GenericInternalRow row = new GenericInternalRow(1);
    row.update(0, value);
    ColumnVectorUtils.populate(vector, row, 0);
    return vector;
  }

  public ColumnVector number(long value) {
    ConstantColumnVector vector = new ConstantColumnVector(rows, DataTypes.LongType);
    vector.setLong(value);
    return vector;
  }

  public ColumnVector file() {
    ConstantColumnVector vector = new ConstantColumnVector(rows, DataTypes.StringType);
    vector.setUtf8String(UTF8String.fromString(split.uri()));
    return vector;
  }

  /** The fields of {@code _metadata} that a query kept. */
  public ColumnVector metadata(StructType type) {
    ConstantColumnVector vector = new ConstantColumnVector(rows, type);
    for (int ordinal = 0; ordinal < type.length(); ordinal++) {
      StructField field = type.fields()[ordinal];
      vector.setChild(ordinal, fileProperty(field.name(), field.dataType()));
    }
    return vector;
  }

  private ConstantColumnVector fileProperty(String name, DataType type) {
    ConstantColumnVector vector = new ConstantColumnVector(rows, type);
    Object value = FileFormat$.MODULE$.BASE_METADATA_EXTRACTORS().apply(name).apply(split.file());
    if (value instanceof Long number) {
      vector.setLong(number);
    } else {
      vector.setUtf8String(UTF8String.fromString(value.toString()));
    }
    return vector;
  }
}
