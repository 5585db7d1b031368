package io.github.validatedcsv.suggest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.internal.wording.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A schema for some files, with the evidence for it.
 *
 * @param records the well-formed records that were looked at
 * @param malformed the records that were left out for their field count, quoting or encoding
 * @param firstFault what is wrong with one of those, which often names the option to set
 * @param options every option that a read with this schema needs, those that were given included
 * @param notes what was found out about the files as a whole
 * @param contract the schema and the options as a contract file, with doubts as comments
 */
public record Suggestion(
    long records,
    long malformed,
    @Nullable String firstFault,
    List<SuggestedColumn> columns,
    Map<String, String> options,
    List<String> notes,
    String contract) {
  private static final int NAME_WIDTH = 40;

  /** The schema, to paste into {@code .schema(...)} or {@code CREATE TABLE}. */
  @JsonProperty
  public String ddl() {
    return columns.stream()
        .map(column -> Schemas.quoteIfNeeded(column.name()) + " " + column.type())
        .collect(joining(", "));
  }

  /** For programs. */
  public String json() {
    return Display.json(this);
  }

  /** For a terminal: the DDL, its options, and a line for each column. */
  public String text() {
    StringBuilder text = new StringBuilder(Wording.escape(ddl())).append("\n\n");

    text.append("From ").append(Display.number(records)).append(" well-formed records");
    text.append(malformed == 0 ? "" : " (" + Display.number(malformed) + " malformed left out)");
    text.append(":\n");
    int nameWidth = columns.stream().mapToInt(column -> label(column).length()).max().orElse(0);
    int typeWidth = columns.stream().mapToInt(column -> column.type().length()).max().orElse(0);
    for (SuggestedColumn column : columns) {
      text.append("  ").append(StringUtils.rightPad(label(column), nameWidth));
      text.append("  ").append(StringUtils.rightPad(column.type(), typeWidth));
      text.append("  ").append(evidence(column)).append('\n');
    }
    text.append("\nRead it with these options:\n");
    options.forEach(
        (key, value) -> text.append(Wording.escape("  " + key + "=" + value)).append('\n'));
    notes.forEach(note -> text.append('\n').append(note).append('\n'));
    if (firstFault != null) {
      text.append("\nA malformed record: ").append(Wording.escape(firstFault)).append('\n');
    }
    return text.toString();
  }

  private static String label(SuggestedColumn column) {
    return Display.inert(Wording.shorten(column.name(), NAME_WIDTH));
  }

  private static String evidence(SuggestedColumn column) {
    List<String> parts = new ArrayList<>();
    parts.add(
        column.values() == 0
            ? "no values"
            : Display.percent(column.fitting(), column.values()) + " fit");
    if (column.fitting() < column.values()) {
      parts.add(
          Display.number(column.values() - column.fitting())
              + " not, such as "
              + Wording.list(column.misfits()));
    }
    if (column.nulls() > 0) {
      parts.add(Display.number(column.nulls()) + " null");
    }
    if (column.note() != null) {
      parts.add(column.note());
    }
    return String.join("; ", parts);
  }

  @Override
  public String toString() {
    return text();
  }
}
