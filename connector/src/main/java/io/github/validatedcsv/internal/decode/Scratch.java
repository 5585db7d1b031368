package io.github.validatedcsv.internal.decode;

import io.github.validatedcsv.internal.token.FieldColumn;

/** Working arrays that all the columns of a reader use in turn, so that they stay in the cache. */
public final class Scratch {
  final FieldColumn fields = new FieldColumn();
  int[] deferred = new int[0];
  int[] present = new int[0];
  long[] values = new long[0];

  void reserve(int rows) {
    if (deferred.length < rows) {
      deferred = new int[rows + rows / 2];
      present = new int[deferred.length];
      values = new long[deferred.length];
    }
  }
}
