package io.github.validatedcsv.internal.rejects;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.github.validatedcsv.internal.contract.RejectsForm;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Puts records under one header, whatever the order and the names of their files' columns. */
final class RejectsTable {
  @SuppressWarnings("ArrayRecordComponent") // Entries are not compared.
  private record Entry(
      List<String> leading, @Nullable String[] cells, String absent, String surplus) {}

  /** The place of each of the read's columns, and the name that the first file gave it. */
  private final Map<String, Integer> places = new HashMap<>();

  private final List<String> header = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();

  /** The length of the directory that all the files share, which the sender need not see. */
  private final int sharedPrefix;

  RejectsTable(List<RejectedFile> files) {
    String[] uris =
        files.stream()
            .map(file -> StringUtils.substringBefore(file.uri, "!/"))
            .toArray(String[]::new);
    sharedPrefix = StringUtils.getCommonPrefix(uris).lastIndexOf('/') + 1;
  }

  void add(RejectedFile file, String line, String problem, String record, boolean unsure) {
    List<String> fields = file.fields(record);
    int width = file.header.isEmpty() ? fields.size() : file.header.size();
    String[] cells = new String[header.size() + width];
    List<String> surplus = new ArrayList<>(unsure ? List.of(RejectsForm.UNSURE) : List.of());
    for (int field = 0; field < Math.max(width, fields.size()); field++) {
      String name = field < file.header.size() ? file.header.get(field) : "_c" + field;
      String cell =
          field < fields.size()
              ? fields.get(field)
              : file.syntax.format().padShortRecords() ? file.absent : RejectsForm.MISSING;
      if (field >= width || (RejectsForm.isSurplus(name) && !cell.isEmpty())) {
        surplus.add(cell.isEmpty() ? "(empty)" : cell);
      } else if (!RejectsForm.isOurs(name)) {
        cells[placeOf(field < file.columns.size() ? file.columns.get(field) : name, name)] = cell;
      }
    }
    String advice =
        file.wholeRejected ? " (the whole file was rejected: send all of it again)" : "";
    entries.add(
        new Entry(
            List.of(Wording.fileName(file.uri.substring(sharedPrefix)), line, problem + advice),
            Arrays.copyOf(cells, header.size()),
            file.absent,
            String.join(file.syntax.separator(), surplus)));
  }

  private int placeOf(String column, String name) {
    return places.computeIfAbsent(
        column,
        any -> {
          header.add(name);
          return header.size() - 1;
        });
  }

  /** With the byte-order mark without which Excel would not take it for UTF-8. */
  String text(char separator) {
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setLineSeparator("\r\n");
    settings.setNormalizeLineEndingsWithinQuotes(false);
    settings.setQuoteEscapingEnabled(true);
    settings.setQuotationTriggers(',', ';', '\t', '\r', '\n');
    settings.trimValues(false);
    settings.setMaxColumns(header.size() + RejectsForm.LEADING.size() + 1);
    StringWriter text = new StringWriter().append('\uFEFF');
    CsvWriter writer = new CsvWriter(text, settings);
    boolean anySurplus = entries.stream().anyMatch(entry -> !entry.surplus.isEmpty());
    List<String> leading =
        RejectsForm.LEADING.stream()
            .map(
                name ->
                    header.stream().anyMatch(name::equalsIgnoreCase)
                        ? RejectsForm.DISTINCTION + name
                        : name)
            .toList();
    Stream.concat(
            Stream.of(new Entry(leading, header.toArray(String[]::new), "", RejectsForm.SURPLUS)),
            entries.stream())
        .map(
            entry ->
                Stream.of(
                        entry.leading.stream(),
                        Stream.of(Arrays.copyOf(entry.cells, header.size())),
                        Stream.of(entry.surplus).limit(anySurplus ? 1 : 0))
                    .flatMap(part -> part)
                    .map(cell -> RejectsForm.protect(Objects.toString(cell, entry.absent)))
                    .toArray(String[]::new))
        .forEachOrdered(writer::writeRow);
    writer.close();
    return text.toString();
  }
}
