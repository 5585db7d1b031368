package io.github.validatedcsv.internal.decode;

import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.decode.TimeStep.Part;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one date or timestamp by running a pattern's steps over its bytes. */
@SuppressWarnings("EnumOrdinal") // Arrays by part; an EnumMap would box every value.
final class TimeReader {
  private static final int MISS = -1;
  private static final int PARTS = Part.values().length;

  // By part, for the last value read: what it holds, and where its digits are.
  private final int[] values = new int[PARTS];
  private final int[] starts = new int[PARTS];
  private final int[] widths = new int[PARTS];

  /** The year for each pair of digits. */
  final int[] shortYears = new int[100];

  private final TimeStep[] steps;
  private final boolean twelveHours;

  /** Null for dates. */
  private final @Nullable Epoch epoch;

  TimeReader(List<TimeStep> steps, @Nullable Epoch epoch, ValueOptions options) {
    Arrays.setAll(shortYears, options::yearOf);
    this.steps = steps.toArray(TimeStep[]::new);
    this.epoch = epoch;
    twelveHours = steps.stream().anyMatch(step -> step.part() == Part.HALF_DAY);
  }

  /** The day or the microsecond, or {@link Epoch#INVALID}. */
  long read(byte[] bytes, int from, int to) {
    Arrays.fill(values, 0);
    Arrays.fill(widths, 0);
    values[Part.OFFSET.ordinal()] = Epoch.LOCAL;
    int index = from;
    for (int number = 0; number < steps.length; ) {
      TimeStep step = steps[number];
      int end =
          switch (step.form()) {
            case DIGITS -> digits(step, bytes, index, to);
            case WORD -> word(step, bytes, index, to);
            case OFFSET -> offset(step, bytes, index, to);
          };
      if (end != MISS) {
        index = end;
        number++;
      } else if (step.skipTo() > 0) {
        number = step.skipTo();
      } else {
        return Epoch.INVALID;
      }
    }
    return index == to ? combine() : Epoch.INVALID;
  }

  private int digits(TimeStep step, byte[] bytes, int from, int to) {
    int width = Digits.run(bytes, from, Math.min(step.most(), to - from));
    if (width < step.least()) {
      return MISS;
    }
    int part = step.part().ordinal();
    long value = Digits.value(bytes, from, width);
    values[part] = (int) (step.part() == Part.MICROS ? micros(value, width) : value);
    starts[part] = from;
    widths[part] = width;
    return from + width;
  }

  private static long micros(long fraction, int width) {
    return fraction * Digits.POWERS_OF_TEN[9 - width] / 1000;
  }

  private int word(TimeStep step, byte[] bytes, int from, int to) {
    List<byte[]> choices = step.choices();
    for (int choice = 0; choice < choices.size(); choice++) {
      byte[] word = choices.get(choice);
      if (startsWith(bytes, from, to, word, step.part() != Part.LITERAL)) {
        values[step.part().ordinal()] = choice + 1;
        return from + word.length;
      }
    }
    return MISS;
  }

  private static boolean startsWith(byte[] bytes, int from, int to, byte[] word, boolean anyCase) {
    if (to - from < word.length) {
      return false;
    }
    for (int index = 0; index < word.length; index++) {
      int difference = bytes[from + index] ^ word[index];
      int lower = word[index] | 0x20;
      if (difference != 0 && !(anyCase && difference == 0x20 && lower >= 'a' && lower <= 'z')) {
        return false;
      }
    }
    return true;
  }

  private int offset(TimeStep step, byte[] bytes, int from, int to) {
    if (from < to && bytes[from] == 'Z' && step.most() == 1) {
      values[Part.OFFSET.ordinal()] = 0;
      return from + 1;
    }
    int end = from + 5 + step.least();
    if (end > to || (bytes[from] != '+' && bytes[from] != '-')) {
      return MISS;
    }
    long hours = Digits.value(bytes, from + 1, 2);
    long minutes = Digits.value(bytes, end - 2, 2);
    if ((hours | minutes | (17 - hours) | (59 - minutes)) < 0
        || (step.least() == 1 && bytes[from + 3] != ':')) {
      return MISS;
    }
    long seconds = hours * 3600 + minutes * 60;
    values[Part.OFFSET.ordinal()] = (int) Digits.signed(seconds, Digits.minus(bytes[from]));
    return end;
  }

  private long combine() {
    int year = width(Part.YEAR) == 2 ? shortYears[value(Part.YEAR)] : value(Part.YEAR);
    long day = Epoch.day(year, value(Part.MONTH), value(Part.DAY));
    if (epoch == null) {
      return day;
    }
    int hour = value(Part.HOUR);
    if (twelveHours) {
      if (hour < 1 || hour > 12) {
        return Epoch.INVALID;
      }
      hour = hour % 12 + (value(Part.HALF_DAY) - 1) * 12;
    }
    long micros =
        epoch.micros(day, hour, value(Part.MINUTE), value(Part.SECOND), value(Part.OFFSET));
    return micros == Epoch.INVALID ? micros : micros + value(Part.MICROS);
  }

  int value(Part part) {
    return values[part.ordinal()];
  }

  int start(Part part) {
    return starts[part.ordinal()];
  }

  /** The number of digits; 0 if the part was absent or a word. */
  int width(Part part) {
    return widths[part.ordinal()];
  }
}
