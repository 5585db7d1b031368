package io.github.validatedcsv.internal.decode;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Strings, binary values or longs that are worked out only for the rows that a query looks at. */
public final class ComputedVector extends FlatVector {
  private final int rows;
  private final IntPredicate isNull;
  private final IntFunction<Object> valueOfRow;

  public ComputedVector(
      DataType type, int rows, IntPredicate isNull, IntFunction<Object> valueOfRow) {
    super(type);
    this.rows = rows;
    this.isNull = isNull;
    this.valueOfRow = valueOfRow;
  }

  @Override
  int rows() {
    return rows;
  }

  @Override
  public boolean isNullAt(int row) {
    return isNull.test(row);
  }

  @Override
  public long getLong(int row) {
    return (Long) valueOfRow.apply(row);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return isNullAt(row) ? null : (UTF8String) valueOfRow.apply(row);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : (byte[]) valueOfRow.apply(row);
  }
}
