package io.github.validatedcsv.internal.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file's first records one by one through the plain path, to find out about the file. */
public final class LeadingRecords {
  private static final int CHUNK = 4 << 10;

  private final TextWindow window;
  private final Syntax syntax;
  private final RecordParser parser;
  private long linesBefore;
  private long linesRead;
  private int start;
  private boolean tooLarge;

  /** With a {@code width} of 0, records may have any number of fields. */
  public LeadingRecords(TextWindow window, Syntax syntax, int width) {
    this(window, syntax, RecordShape.of(width));
  }

  public LeadingRecords(TextWindow window, Syntax syntax, RecordShape shape) {
    this.window = window;
    this.syntax = syntax;
    parser = new RecordParser(window, syntax, shape);
  }

  /** Moves to the next record, past blank lines and comments; false at the end of the text. */
  public boolean next() throws IOException {
    if (tooLarge) {
      return false;
    }
    int maxBytes = syntax.format().maxRecordBytes();
    while (window.available() > 0 || !window.exhausted) {
      window.clearSpill();
      start = window.cursor;
      linesBefore = linesRead;
      int lineEnd = window.lineEnd(window.cursor);
      boolean found = lineEnd != TextWindow.NOT_FOUND;
      tooLarge = (found ? lineEnd : window.searchedTo()) - window.cursor > maxBytes;
      if (tooLarge) {
        return true;
      }
      LineKind kind = found ? syntax.kindOf(window.bytes, window.cursor, lineEnd) : null;
      if (kind == LineKind.BLANK || kind == LineKind.COMMENT) {
        linesRead++;
        window.cursor = window.nextLine(lineEnd);
      } else if (found && parser.parse(window.cursor, lineEnd)) {
        linesRead += parser.lines;
        window.cursor = window.nextLine(parser.end);
        return true;
      } else {
        window.grow(CHUNK);
      }
    }
    return false;
  }

  /** The record's fields, up to {@code maxColumns}; of a broken one, those before the break. */
  public List<String> fields() {
    FieldSpans spans = parser.fields;
    List<String> fields = new ArrayList<>();
    for (int field = 0; !tooLarge && field < spans.count; field++) {
      int length = spans.ends[field] - spans.starts[field];
      fields.add(new String(window.bytes, spans.starts[field], length, UTF_8));
    }
    return fields;
  }

  /** How many fields it has, which may be more than are kept. */
  public int fieldCount() {
    return parser.fieldCount;
  }

  /** What is wrong with the record. Nothing can be read past one that is too large. */
  public @Nullable Flaw flaw() {
    if (tooLarge) {
      return Flaw.TOO_LARGE;
    }
    return parser.fieldCount > syntax.format().maxColumns() ? Flaw.FIELD_COUNT : parser.flaw;
  }

  /** The beginning of a record that has a flaw but is not too large; else null. */
  public @Nullable String flawedText() {
    if (tooLarge || flaw() == null) {
      return null;
    }
    return new String(window.bytes, start, Math.min(parser.end - start, CHUNK), UTF_8);
  }

  /** The position of the line after the record. */
  public long end() {
    return window.position();
  }

  public long linesBefore() {
    return linesBefore;
  }

  public long linesRead() {
    return linesRead;
  }

  /** Whether the record is well formed and has the width that records must have. */
  boolean fits(int width) {
    return !tooLarge && parser.flaw == null && parser.fieldCount == width;
  }

  RecordParser parser() {
    return parser;
  }
}
