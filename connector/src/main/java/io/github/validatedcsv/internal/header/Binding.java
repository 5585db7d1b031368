package io.github.validatedcsv.internal.header;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where one file keeps each declared column.
 *
 * @param mismatch why none of the file's records can be read, if so
 */
@SuppressWarnings("ArrayRecordComponent") // Bindings are not compared.
public record Binding(
    FileHead head, int[] fields, List<String> fieldNames, @Nullable String mismatch) {

  /** The field from which a declared column is read; negative if there is none. */
  public int fieldOf(int column) {
    return mismatch == null ? fields[column] : NameMatcher.MISSING;
  }

  /** Whether the header has no name for a declared column. */
  public boolean lacks(int column) {
    return fields[column] == NameMatcher.MISSING;
  }

  /** A field's declared name, or else a distinct one made from the header. */
  public String nameOf(int field) {
    return fieldNames.get(field);
  }

  /** The fields that no declared column takes. */
  public int[] undeclaredFields() {
    BitSet free = new BitSet();
    free.set(0, head.width());
    IntStream.of(fields).filter(field -> field >= 0).forEach(free::clear);
    return free.stream().toArray();
  }

  public boolean isReordered() {
    int[] present = IntStream.of(fields).filter(field -> field >= 0).toArray();
    return IntStream.range(1, present.length).anyMatch(at -> present[at] < present[at - 1]);
  }
}
