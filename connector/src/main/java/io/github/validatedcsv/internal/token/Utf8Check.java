package io.github.validatedcsv.internal.token;

/**
 * Spots malformed UTF-8 in consecutive blocks from their bit planes. A fault shows at or before the
 * byte after its sequence, so always within its record; the plain path then has the last word.
 */
final class Utf8Check {
  /** The continuation bytes that the last block's sequences still await. */
  private long awaited;

  // Whether the last block ended in one of the four lead bytes that restrict their next byte.
  private long endedInE0;
  private long endedInEd;
  private long endedInF0;
  private long endedInF4;

  /** Takes in a block of ASCII. */
  long afterAscii() {
    long missing = awaited;
    if (missing != 0) {
      reset();
    }
    return missing;
  }

  void reset() {
    awaited = 0;
    endedInE0 = 0;
    endedInEd = 0;
    endedInF0 = 0;
    endedInF4 = 0;
  }

  long errors(
      long bit0, long bit1, long bit2, long bit3, long bit4, long bit5, long bit6, long bit7) {
    long leads = bit7 & bit6;
    long leadsOfThree = leads & bit5;
    long leadsOfFour = leadsOfThree & bit4;
    long expected = (leads << 1) | (leadsOfThree << 2) | (leadsOfFour << 3) | awaited;
    long errors = expected ^ (bit7 & ~bit6);
    // C0 and C1 are always overlong; F5 and above are past the last code point.
    errors |= leads & ~(bit5 | bit4 | bit3 | bit2 | bit1);
    errors |= leadsOfFour & (bit3 | (bit2 & (bit1 | bit0)));

    long lowZero = ~(bit3 | bit2 | bit1 | bit0);
    long leadE0 = leadsOfThree & ~bit4 & lowZero;
    long leadEd = leadsOfThree & ~bit4 & bit3 & bit2 & ~bit1 & bit0;
    long leadF0 = leadsOfFour & lowZero;
    long leadF4 = leadsOfFour & bit2;
    errors |= ((leadE0 << 1) | endedInE0) & ~bit5;
    errors |= ((leadEd << 1) | endedInEd) & bit5;
    errors |= ((leadF0 << 1) | endedInF0) & ~(bit5 | bit4);
    errors |= ((leadF4 << 1) | endedInF4) & (bit5 | bit4);

    awaited = (leads >>> 63) | (leadsOfThree >>> 62) | (leadsOfFour >>> 61);
    endedInE0 = leadE0 >>> 63;
    endedInEd = leadEd >>> 63;
    endedInF0 = leadF0 >>> 63;
    endedInF4 = leadF4 >>> 63;
    return errors;
  }
}
