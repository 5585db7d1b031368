package io.github.validatedcsv.internal.token;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a file's header says about its records.
 *
 * @param width the number of fields; 0 while that is not known
 * @param overflowField the field that takes surplus separators, or negative
 * @param dialect the file's; asked only for a record that both dialects read
 * @param lenientParser splits a line whose quoting is broken, or gives null for it
 */
public record RecordShape(
    int width,
    int overflowField,
    Supplier<Dialect> dialect,
    @Nullable Function<String, @Nullable List<@Nullable String>> lenientParser) {

  /** Records of a width, with nothing else known about them. */
  public static RecordShape of(int width) {
    return new RecordShape(width, -1, () -> Dialect.UNKNOWN, null);
  }
}
