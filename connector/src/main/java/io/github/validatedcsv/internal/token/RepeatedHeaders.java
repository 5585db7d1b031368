package io.github.validatedcsv.internal.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Flags rows that repeat the header, in any case or order, as files joined end to end have. */
public final class RepeatedHeaders {

  private static final int SLACK = 16;

  private final Syntax syntax;

  /** The header's names, sorted, as {@link #nextName} spells them. */
  private final List<String> names;

  private final int maxLength;

  /** The two bytes with which a repeat can begin, hashed: they rule out nearly every row. */
  private final boolean[] openings = new boolean[1 << 12];

  private final StringBuilder name = new StringBuilder();

  public RepeatedHeaders(List<String> header, Syntax syntax) {
    this.syntax = syntax;
    byte[] joined = String.join(syntax.separator(), header).getBytes(UTF_8);
    names = sortedNames(joined, 0, pastLastName(joined, 0, joined.length));
    maxLength = 2 * joined.length + SLACK * header.size();
    byte[] quote = syntax.quote;
    for (String written : header) {
      byte[] bytes = written.strip().getBytes(UTF_8);
      noteOpenings(bytes);
      noteOpenings(ByteBuffer.allocate(quote.length + bytes.length).put(quote).put(bytes).array());
    }
    if (header.contains("")) {
      noteOpenings(syntax.separator);
    }
    noteOpenings(Syntax.BYTE_ORDER_MARK);
  }

  /** Anything may follow an opening of one byte. */
  private void noteOpenings(byte[] start) {
    for (int next = 0; start.length > 0 && next < (start.length > 1 ? 1 : 256); next++) {
      openings[hash(start[0], start.length > 1 ? start[1] : next)] = true;
    }
  }

  /** Alike for both cases of an ASCII letter. */
  private static int hash(int first, int second) {
    return (((first | 0x20) << 5) + (second | 0x20)) & 0xFFF;
  }

  /** Adds a flaw to each row of the tokenizer's batch that equals the header. */
  public void flag(Tokenizer tokenizer) {
    RecordIndex index = tokenizer.index();
    byte[] bytes = tokenizer.window().bytes;
    int[] starts = index.starts;
    for (int row = 0, rows = index.rows(); row < rows; row++) {
      int start = starts[row];
      if (openings[hash(bytes[start], bytes[start + 1])]
          && equalsHeader(bytes, start, pastLastName(bytes, start, index.ends[row]))) {
        index.addFlaw(row, Flaw.REPEATED_HEADER, 0);
      }
    }
  }

  /** A trailing separator makes no difference. */
  private int pastLastName(byte[] bytes, int from, int to) {
    return syntax.endsInSeparator(bytes, from, to) ? to - syntax.separator.length : to;
  }

  private boolean equalsHeader(byte[] bytes, int from, int to) {
    if (to - from > maxLength) {
      return false;
    }
    // Name by name, as the first or second field of a row of data nearly always settles it.
    for (int index = from; index <= to; ) {
      index = nextName(bytes, index, to);
      if (Collections.binarySearch(names, name.toString()) < 0) {
        return false;
      }
    }
    return sortedNames(bytes, from, to).equals(names);
  }

  private List<String> sortedNames(byte[] bytes, int from, int to) {
    List<String> found = new ArrayList<>();
    for (int index = from; index <= to; ) {
      index = nextName(bytes, index, to);
      found.add(name.toString());
    }
    Collections.sort(found);
    return found;
  }

  /** Reads up to the next separator, less what two spellings may differ in; returns its end. */
  private int nextName(byte[] bytes, int from, int to) {
    name.setLength(0);
    int index = from < to ? Syntax.pastMark(bytes, from, to) : from;
    while (index < to && !Words.matches(bytes, index, to, syntax.separator)) {
      if (Words.matches(bytes, index, to, syntax.quote)) {
        index += syntax.quote.length;
      } else if (Words.matches(bytes, index, to, syntax.escape)) {
        index += syntax.escape.length;
      } else {
        char next = (char) (bytes[index++] & 0xFF);
        if (next != ' ' && next != '_') {
          name.append(next < 0x80 ? Character.toLowerCase(next) : next);
        }
      }
    }
    return index + syntax.separator.length;
  }
}
