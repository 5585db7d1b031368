package io.github.validatedcsv.internal.contract;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column that the schema declares and the files hold.
 *
 * @param maxLength the most characters of a CHAR or VARCHAR; negative for no limit
 * @param padded whether it is a CHAR, in which trailing spaces do not count
 * @param defaultValue the Catalyst value for files and records that lack the column
 */
public record DeclaredColumn(
    String name,
    DataType type,
    boolean nullable,
    int maxLength,
    boolean padded,
    boolean hasDefault,
    @Nullable Object defaultValue)
    implements Serializable {

  /** The column as a text that is the same in every JVM. */
  String meaning() {
    String fallback = Arrays.deepToString(new Object[] {defaultValue});
    return List.of(name, type.sql(), nullable, maxLength, padded, hasDefault, fallback).toString();
  }
}
