package io.github.validatedcsv.internal.input;

import io.github.validatedcsv.internal.token.TextWindow;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Text that is UTF-8 already. The tokenizer checks that it is. */
record Utf8Text(InputStream stream, long start) implements SourceText {
  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return stream.read(target, offset, length);
  }

  @Override
  public long offsetOf(long position) {
    return start + position;
  }

  @Override
  public byte[] originalBytes(TextWindow window, int from, int to) {
    return Arrays.copyOfRange(window.bytes(), from, to);
  }
}
