package io.github.validatedcsv.internal.token;

import java.util.Arrays;

/** Where the fields of one record lie, quotes excluded. Those past a limit are not kept. */
final class FieldSpans {
  int[] starts = new int[16];
  int[] ends = new int[16];
  boolean[] quoted = new boolean[16];
  int count;

  private final int limit;

  FieldSpans(int limit) {
    this.limit = limit;
  }

  void add(int start, int end, boolean isQuoted) {
    if (count == limit) {
      return;
    }
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
      quoted = Arrays.copyOf(quoted, count * 2);
    }
    starts[count] = start;
    ends[count] = end;
    quoted[count++] = isQuoted;
  }
}
