package io.github.validatedcsv.internal.decode;

import io.github.validatedcsv.internal.contract.DeclaredColumn;
import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.spark.bridge.ObjectVector;
import io.github.validatedcsv.internal.token.FieldColumn;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A column of a rare type, parsed value by value. */
final class ObjectColumn extends ColumnReader {
  private final ValueParser parser;
  private final Scratch scratch;
  private final ObjectVector vector;
  private final List<@Nullable Object> values = new ArrayList<>();

  ObjectColumn(
      DeclaredColumn column,
      ValueOptions options,
      boolean stored,
      ValueParser parser,
      Scratch scratch) {
    super(column, options, stored);
    this.parser = parser;
    this.scratch = scratch;
    vector = new ObjectVector(Decoders.stored(column.type()));
  }

  @Override
  public FieldColumn fields() {
    return scratch.fields;
  }

  @Override
  void decode(FieldColumn fields, Faults faults) {
    values.clear();
    for (int row = 0; row < fields.rows(); row++) {
      values.add(parse(fields, row, parser, faults));
    }
  }

  @Override
  public void retain(int[] rows, int count) {
    for (int row = 0; row < count; row++) {
      values.set(row, values.get(rows[row]));
    }
    values.subList(count, values.size()).clear();
  }

  @Override
  public ColumnVector vector() {
    return vector.of(values.size(), values::get);
  }
}
