package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.token.LeadingRecords;
import io.github.validatedcsv.internal.token.Lines;
import io.github.validatedcsv.internal.token.Syntax;
import io.github.validatedcsv.internal.token.TextWindow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The first and the last records of a file, as one syntax divides them. */
record Excerpt(Syntax syntax, List<Line> first, List<Line> last) {
  private static final int MAX_RECORDS = 1000;
  private static final int MAX_BYTES = 1 << 20;
  private static final int TAIL_BYTES = 64 << 10;

  /**
   * A record with its fields stripped of spaces.
   *
   * @param above the physical lines above it
   * @param written its fields as they are
   */
  record Line(List<String> cells, List<String> written, long above, long upToEnd, boolean broken) {
    int width() {
      return cells.size();
    }

    int filled() {
      return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** Empty past the record's end. */
    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  /** The top of a file, past the lines that the options skip. */
  static Excerpt of(TextFile file, Syntax syntax, long skipRows) throws IOException {
    List<Line> lines = read(file, syntax, file.start(), skipRows, MAX_RECORDS, MAX_BYTES);
    return new Excerpt(syntax, lines, List.of());
  }

  /**
   * The same with the file's last records, where they can be had without reading all of it. An
   * empty one stands after them for the end of the file.
   */
  Excerpt withEnd(TextFile file) throws IOException {
    boolean seeks = file.isSplittable() && file.end() - file.start() > TAIL_BYTES;
    long from = seeks ? (file.end() - TAIL_BYTES) & -4 : file.start();
    List<Line> lines = read(file, syntax, from, seeks ? 1 : 0, Integer.MAX_VALUE, MAX_BYTES);
    boolean ended = !lines.isEmpty() && lines.get(lines.size() - 1).width() == 0;
    return new Excerpt(syntax, first, ended ? lines : List.of());
  }

  private static List<Line> read(
      TextFile file, Syntax syntax, long from, long skip, int most, int maxBytes)
      throws IOException {
    TextWindow window = new TextWindow(file.open(from, file.end(), 0, false), syntax);
    Lines skipped = new Lines(window, 0);
    long above = 0;
    while (skipped.next() && above < skip) {
      above++;
    }
    long start = window.position();
    LeadingRecords records = new LeadingRecords(window, syntax, 0);
    List<Line> lines = new ArrayList<>();
    while (records.next()) {
      List<String> fields = records.fields();
      lines.add(
          new Line(
              fields.stream().map(String::strip).toList(),
              fields,
              above + records.linesBefore(),
              above + records.linesRead(),
              records.flaw() != null));
      if (lines.size() >= most || records.end() - start > maxBytes) {
        return lines;
      }
    }
    if (most == Integer.MAX_VALUE) {
      lines.add(
          new Line(
              List.of(),
              List.of(),
              above + records.linesRead(),
              above + records.linesRead(),
              false));
    }
    return lines;
  }

  /** The commonest number of fields among the records that have several values; else 1. */
  int usualWidth() {
    return first.stream()
        .filter(line -> line.filled() >= 2 && !line.broken)
        .collect(Collectors.groupingBy(Line::width, TreeMap::new, Collectors.counting()))
        .descendingMap()
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  long agreeing() {
    int width = usualWidth();
    return first.stream()
        .filter(line -> width > 1 && line.width() == width && !line.broken)
        .count();
  }
}
