package io.github.validatedcsv.internal.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Steps through physical lines in bounded memory, with no regard to quotes. */
public final class Lines {
  private static final int CHUNK = 64 << 10;

  private final TextWindow window;
  private final int maxLength;
  private final int chunk;
  private int end;
  private boolean started;

  /** Lines of up to {@code maxLength} bytes can be looked at; longer ones are only stepped over. */
  public Lines(TextWindow window, int maxLength) {
    this(window, maxLength, CHUNK);
  }

  /** The same, reading {@code chunk} bytes at a time. */
  public Lines(TextWindow window, int maxLength, int chunk) {
    this.chunk = chunk;
    this.window = window;
    this.maxLength = maxLength;
  }

  /** Moves the window to the start of the next line; false at the end of the text. */
  public boolean next() throws IOException {
    if (started && end == TextWindow.NOT_FOUND) {
      window.skipLine(chunk);
    } else if (started) {
      window.cursor = window.nextLine(end);
    }
    started = true;
    while ((end = window.lineEnd(window.cursor)) == TextWindow.NOT_FOUND
        && window.searchedTo() - window.cursor <= maxLength) {
      window.grow(chunk);
    }
    return window.available() > 0;
  }

  /** Whether the line is short enough to be looked at. */
  public boolean isWhole() {
    return end != TextWindow.NOT_FOUND && end - window.cursor <= maxLength;
  }

  public LineKind kind(Syntax syntax) {
    return isWhole() ? syntax.kindOf(window.bytes, window.cursor, end) : LineKind.CONTENT;
  }

  /** The line's text, or nothing if it is too long. */
  public String text() {
    return isWhole() ? new String(window.bytes, window.cursor, end - window.cursor, UTF_8) : "";
  }

  int end() {
    return end;
  }
}
