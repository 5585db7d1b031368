package io.github.validatedcsv.internal.input;

import io.github.validatedcsv.internal.token.TextWindow;

/** A range of a file as UTF-8 text that can be traced back to the file's own bytes. */
public interface SourceText extends TextWindow.Source {
  /** The offset in the file of the start or end of a line that is still in the window. */
  long offsetOf(long position);

  /** The bytes from which the text between two indexes of the window was decoded. */
  byte[] originalBytes(TextWindow window, int from, int to);
}
