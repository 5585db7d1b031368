package io.github.validatedcsv.internal.contract;

import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a file's header is found and bound. A null means that the option is not set.
 *
 * @param namesInFile the names given by {@code header.<column>}, by column
 */
public record HeaderOptions(
    @Nullable Boolean present,
    boolean byPosition,
    @Nullable Long skipRows,
    boolean fillMissingColumns,
    boolean refuseExtraColumns,
    boolean quarantineOnMismatch,
    Map<String, String> namesInFile)
    implements Serializable {

  static HeaderOptions from(OptionValues values, boolean caseSensitive) {
    Map<String, String> names =
        caseSensitive ? new TreeMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    names.putAll(values.suffixed("header"));
    return new HeaderOptions(
        values.flag("header"),
        values.flag("enforceSchema", false),
        values.whole("skipRows", 0, Long.MAX_VALUE),
        values.departs("missingColumns", "fail", "null"),
        values.departs("extraColumns", "accept", "fail"),
        values.departs("onHeaderMismatch", "fail", "quarantine"),
        names);
  }

  /** Whether a file may be without a declared column . */
  public boolean mayLack(DeclaredColumn column) {
    return column.hasDefault() || (column.nullable() && fillMissingColumns);
  }

  /** The name under which a declared column is looked for. */
  public String nameInFile(String column) {
    return namesInFile.getOrDefault(column, column);
  }
}
