package io.github.validatedcsv.internal.decode;

import io.github.validatedcsv.error.FaultCode;
import io.github.validatedcsv.internal.contract.DeclaredColumn;
import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.token.FieldColumn;
import io.github.validatedcsv.internal.wording.Fault;
import io.github.validatedcsv.internal.wording.Wording;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;

/** A column of strings or binary values, which are taken as written. */
final class TextColumn extends ColumnReader {
  private final TextVector vector;
  private final boolean exact;

  TextColumn(DeclaredColumn column, ValueOptions options, boolean stored, boolean exact) {
    super(column, options, stored);
    this.exact = exact;
    Object absent = column.defaultValue();
    vector =
        absent == null && quotedEmptyIsNull()
            ? new TextVector(Decoders.stored(column.type()))
            : new TextVector.WithDefaults(
                Decoders.stored(column.type()),
                UTF8String.fromString(options.emptyValue()),
                absent instanceof byte[] bytes ? UTF8String.fromBytes(bytes) : (UTF8String) absent);
  }

  @Override
  public boolean isIdle() {
    return !stored && column.nullable() && column.maxLength() < 0;
  }

  @Override
  boolean quotedEmptyIsNull() {
    return !exact && super.quotedEmptyIsNull();
  }

  @Override
  public FieldColumn fields() {
    return vector.fields;
  }

  @Override
  void decode(FieldColumn fields, Faults faults) {
    vector.refresh();
    if (column.nullable() && column.maxLength() < 0) {
      return;
    }
    int[] lengths = fields.lengths();
    // No character is shorter than a byte, so only longer values need counting.
    int safeLength = column.maxLength() < 0 ? Integer.MAX_VALUE : column.maxLength();
    for (int row = 0, rows = fields.rows(); row < rows; row++) {
      if (lengths[row] <= 0 || lengths[row] > safeLength) {
        check(fields, row, faults);
      }
    }
  }

  private void check(FieldColumn fields, int row, Faults faults) {
    UTF8String value = vector.getUTF8String(row);
    if (value == null) {
      checkNull(row, faults);
      return;
    }
    int excess = column.maxLength() < 0 ? 0 : value.numChars() - column.maxLength();
    if (excess <= 0) {
      return;
    }
    int[] lengths = fields.lengths();
    if (column.padded()
        && lengths[row] > excess
        && lengths[row] - value.trimRight().numBytes() >= excess) {
      lengths[row] -= excess;
      return;
    }
    String explanation = "is longer than " + Wording.count(column.maxLength(), "character");
    faults.add(
        row, new Fault(FaultCode.TOO_LONG, column.name(), null, value.toString(), explanation));
    lengths[row] = 0;
  }

  @Override
  public void retain(int[] rows, int count) {
    vector.fields.retain(rows, count);
  }

  @Override
  public ColumnVector vector() {
    return vector;
  }
}
