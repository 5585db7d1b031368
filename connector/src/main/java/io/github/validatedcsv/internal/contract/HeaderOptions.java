package io.github.validatedcsv.internal.contract;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file's header is found and bound. A null means that the option is not set.
 *
 * @param namesInFile the names given by {@code header.<column>}, by column
 * @param aliases further names, by column
 */
public record HeaderOptions(
    @Nullable Boolean present,
    boolean byPosition,
    @Nullable Long skipRows,
    int skipRowsAfter,
    boolean fillMissingColumns,
    ExtraColumns extraColumns,
    boolean quarantineOnMismatch,
    Map<String, String> namesInFile,
    Map<String, List<String>> aliases)
    implements Serializable {

  /** What becomes of a file that has columns which the schema lacks. */
  public enum ExtraColumns {
    ACCEPT,
    FAIL,
    /** It fails, since the schema came from an earlier file and nobody chose to leave them out. */
    UNFORESEEN
  }

  static HeaderOptions from(OptionValues values, boolean caseSensitive, boolean schemaless) {
    Comparator<String> order =
        caseSensitive ? Comparator.naturalOrder() : String.CASE_INSENSITIVE_ORDER;
    Map<String, String> names = new TreeMap<>(order);
    names.putAll(values.suffixed("header"));
    Map<String, List<String>> aliases = new TreeMap<>(order);
    values
        .suffixed("headerAliases")
        .keySet()
        .forEach(column -> aliases.put(column, values.list("headerAliases." + column)));
    String extra = values.choice("extraColumns", "accept", "fail");
    ExtraColumns unset = schemaless ? ExtraColumns.UNFORESEEN : ExtraColumns.ACCEPT;
    HeaderOptions header =
        new HeaderOptions(
            values.flag("header"),
            values.flag("enforceSchema", false),
            values.whole("skipRows", 0, Long.MAX_VALUE),
            values.whole("skipRowsAfterHeader", 0, 1000, 0),
            values.departs("missingColumns", "fail", "null")
                || (schemaless && values.flag("mergeSchema", false)),
            extra == null ? unset : ExtraColumns.valueOf(extra.toUpperCase(Locale.ROOT)),
            values.departs("onHeaderMismatch", "fail", "quarantine"),
            names,
            aliases);
    if (header.skipRowsAfter > 0 && Boolean.FALSE.equals(header.present)) {
      values.fault("skipRowsAfterHeader needs a header: with header=false, use skipRows");
    }
    return header;
  }

  /** Whether a file may be without a declared column. */
  public boolean mayLack(DeclaredColumn column) {
    return column.hasDefault() || (column.nullable() && fillMissingColumns);
  }

  /** The name under which a declared column is looked for. */
  public String nameInFile(String column) {
    return namesInFile.getOrDefault(column, column);
  }

  /** That name, and then its aliases. */
  public List<String> namesOf(String column) {
    return Stream.concat(
            Stream.of(nameInFile(column)), aliases.getOrDefault(column, List.of()).stream())
        .toList();
  }
}
