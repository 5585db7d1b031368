package io.github.validatedcsv.internal.contract;

import static java.util.stream.Collectors.joining;

import io.github.validatedcsv.internal.wording.Wording;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a contract file. */
public final class ContractText {
  /** A column with its options, whose keys lack its name. */
  public record Column(
      String name, String type, Map<String, String> options, @Nullable String comment) {}

  private ContractText() {}

  public static String of(
      List<String> comments, List<Column> columns, Map<String, String> options) {
    StringBuilder text = new StringBuilder();
    comments.forEach(
        comment ->
            comment.lines().forEach(line -> text.append("# " + Wording.escape(line) + "\n")));
    text.append("columns:\n");
    for (Column column : columns) {
      if (column.comment != null) {
        text.append("  # " + Wording.escape(column.comment) + "\n");
      }
      text.append("  " + scalar(column.name) + ":");
      if (column.options.isEmpty()) {
        text.append(" " + scalar(column.type) + "\n");
      } else {
        text.append("\n    type: " + scalar(column.type) + "\n" + members(column.options, "    "));
      }
    }
    return text + "options:\n" + members(options, "  ");
  }

  private static String members(Map<String, String> options, String indent) {
    return options.entrySet().stream()
        .map(it -> indent + scalar(it.getKey()) + ": " + value(it.getKey(), it.getValue()) + "\n")
        .collect(joining());
  }

  private static String value(String key, String text) {
    List<String> items = OptionNames.isList(key) ? ListOption.parse(text) : null;
    return items == null
        ? scalar(text)
        : items.stream().map(ContractText::quoted).collect(joining(", ", "[", "]"));
  }

  private static String scalar(String text) {
    return text.matches("[\\p{L}\\d_]([\\p{L}\\d_(),./ -]*[\\p{L}\\d_)])?") ? text : quoted(text);
  }

  private static String quoted(String text) {
    String escaped = Wording.escape(text.replace("\\", "\\\\").replace("\"", "\\\""));
    return '"' + escaped.replace("\uFFFD", "\\ufffd") + '"';
  }
}
