package io.github.validatedcsv.internal.decode;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Builds a number of up to 38 digits without the arithmetic of {@code BigInteger}. */
final class Unsigned128 {
  private static final int STEP = 18;

  private long high;
  private long low;

  void append(byte[] bytes, int start, int digits) {
    for (int done = 0; done < digits; done += STEP) {
      int count = Math.min(STEP, digits - done);
      shiftIn(count, Digits.value(bytes, start + done, count));
    }
  }

  void appendZeros(int digits) {
    for (int done = 0; done < digits; done += STEP) {
      shiftIn(Math.min(STEP, digits - done), 0);
    }
  }

  private void shiftIn(int digits, long value) {
    long factor = Digits.POWERS_OF_TEN[digits];
    // The last term makes the signed product's upper half that of an unsigned one.
    high = high * factor + Math.multiplyHigh(low, factor) + ((low >> 63) & factor);
    low = low * factor + value;
    high += Long.compareUnsigned(low, value) < 0 ? 1 : 0;
  }

  /** The decimal of which this is the unscaled value. */
  Decimal toDecimal(boolean negative, DecimalType type) {
    if (high == 0 && low >= 0 && low < Digits.POWERS_OF_TEN[STEP]) {
      return NumberVector.decimal(negative ? -low : low, type.precision(), type.scale());
    }
    byte[] magnitude = ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
    BigDecimal value = new BigDecimal(new BigInteger(negative ? -1 : 1, magnitude), type.scale());
    return Decimal.apply(value, type.precision(), type.scale());
  }
}
