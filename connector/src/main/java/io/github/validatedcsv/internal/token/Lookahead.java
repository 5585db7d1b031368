package io.github.validatedcsv.internal.token;

import java.io.IOException;

/** A view of the file beyond what a tokenizer holds or owns. */
public interface Lookahead {
  long NOTHING = Long.MAX_VALUE;

  /**
   * The position of the first line with content at or after the line start {@code position}, or
   * {@link #NOTHING}.
   *
   * @param atEnd whether the tokenizer's own text ends at {@code position}
   */
  long nextContent(long position, boolean atEnd) throws IOException;
}
