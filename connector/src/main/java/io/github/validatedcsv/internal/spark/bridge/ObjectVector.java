package io.github.validatedcsv.internal.spark.bridge;

import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Fills one of Spark's own vectors with Catalyst values of any type. */
public final class ObjectVector {
  private final DataType type;
  private final RowToColumnConverter converter;
  private final GenericInternalRow holder = new GenericInternalRow(1);

  public ObjectVector(DataType type) {
    this.type = type;
    // Before Spark 4.3 the converter does not know TIME, which is held as a long.
    DataType held = type.typeName().startsWith("time(") ? DataTypes.LongType : type;
    converter = new RowToColumnConverter(new StructType().add("value", held));
  }

  /** A vector of the values of rows 0 to {@code rows}. */
  public ColumnVector of(int rows, IntFunction<@Nullable Object> valueOfRow) {
    WritableColumnVector[] vector = {new OnHeapColumnVector(rows, type)};
    for (int row = 0; row < rows; row++) {
      holder.update(0, valueOfRow.apply(row));
      converter.convert(holder, vector);
    }
    return vector[0];
  }

  /** An array of structs, as Catalyst holds it. */
  public static Object arrayOfStructs(Stream<Object[]> structs) {
    return new GenericArrayData(structs.map(GenericInternalRow::new).toArray());
  }

  public static Object arrayOfStrings(Stream<String> texts) {
    return new GenericArrayData(texts.map(UTF8String::fromString).toArray());
  }
}
