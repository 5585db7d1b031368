package io.github.validatedcsv.internal.input;

import static java.util.stream.Collectors.joining;

import io.github.validatedcsv.internal.contract.FormatOptions;
import io.github.validatedcsv.internal.token.LineKind;
import io.github.validatedcsv.internal.token.Lines;
import io.github.validatedcsv.internal.token.Syntax;
import io.github.validatedcsv.internal.token.TextWindow;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The lines at the end of a file that {@code skipFooterRows} and {@code trailer} drop.
 *
 * @param start the offset of the first of them
 * @param text those that have content, shortened, with the trailer first
 * @param problem why the file's end is not as the options say; then nothing is dropped
 */
public record Footer(long start, long lines, String text, @Nullable String problem) {
  private static final int MAX_TEXT = 4000;
  private static final int NEARBY = 64 << 10;

  /** A line, and how many come before it in the stretch that was read. */
  private record Line(long offset, long number, boolean empty, String text) {}

  /** Finds the footer of a body that starts at {@code first}, reading no more than it must. */
  static Footer of(TextFile file, Syntax syntax, long first) throws IOException {
    FormatOptions format = syntax.format();
    Footer found =
        format.skipFooterRows() == 0 && format.trailer() == null
            ? new Footer(file.end(), 0, "", null)
            : null;
    for (long back = NEARBY; found == null; back *= 8) {
      long from = file.isSplittable() ? Math.max(first, file.align(file.end() - back)) : first;
      found = search(file, syntax, from, from == first);
    }
    return found;
  }

  /** Gives null if the answer depends on lines before {@code from}. */
  private static @Nullable Footer search(TextFile file, Syntax syntax, long from, boolean whole)
      throws IOException {
    int wanted = syntax.format().skipFooterRows();
    String trailer = syntax.format().trailer();
    SourceText text = file.open(from, file.end(), file.end(), true);
    TextWindow window = new TextWindow(text, syntax);
    Lines lines = new Lines(window, NEARBY);
    if (!whole) {
      lines.next();
    }
    Deque<Line> dropped = new ArrayDeque<>();
    Line lastKept = null;
    long count = 0;
    while (lines.next()) {
      LineKind kind = lines.kind(syntax);
      boolean empty = kind == LineKind.BLANK || kind == LineKind.BARE_SEPARATORS;
      dropped.addLast(
          new Line(
              text.offsetOf(window.position()),
              count++,
              empty,
              empty ? "" : Wording.shorten(lines.text(), MAX_TEXT)));
      if (dropped.size() > wanted) {
        Line kept = dropped.removeFirst();
        lastKept = kept.empty ? lastKept : kept;
      }
    }
    if (lastKept == null && !whole) {
      return null;
    } else if (trailer != null) {
      if (lastKept == null || !lastKept.text.matches(trailer)) {
        return new Footer(
            file.end(),
            0,
            "",
            "The last line with content does not match trailer "
                + Wording.quote(trailer)
                + ". The file may be cut short.");
      }
      dropped.addFirst(lastKept);
      return new Footer(lastKept.offset, count - lastKept.number, textOf(dropped), null);
    } else if (lastKept != null && dropped.stream().allMatch(Line::empty)) {
      return new Footer(
          file.end(),
          0,
          "",
          ("skipFooterRows="
                  + wanted
                  + " would drop only blank lines, and load the line above them as a record.")
              + " Set trailer to a regular expression for that line instead, or skipFooterRows="
              + (count - lastKept.number)
              + ".");
    }
    return new Footer(
        dropped.isEmpty() ? from : dropped.getFirst().offset,
        dropped.size(),
        textOf(dropped),
        null);
  }

  private static String textOf(Deque<Line> lines) {
    return Wording.shorten(
        lines.stream()
            .filter(line -> !line.empty)
            .limit(100)
            .map(Line::text)
            .collect(joining("\n")),
        MAX_TEXT);
  }
}
