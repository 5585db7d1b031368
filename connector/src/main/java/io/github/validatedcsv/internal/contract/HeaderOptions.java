package io.github.validatedcsv.internal.contract;

import java.io.Serializable;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a file's header is found and bound. A null means that the option is not set.
 *
 * @param namesInFile the names given by {@code header.<column>}, by lower-case column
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

  static HeaderOptions from(OptionValues values) {
    return new HeaderOptions(
        values.flag("header"),
        values.flag("enforceSchema", false),
        values.whole("skipRows", 0, Long.MAX_VALUE),
        values.departs("missingColumns", "fail", "null"),
        values.departs("extraColumns", "accept", "fail"),
        values.departs("onHeaderMismatch", "fail", "quarantine"),
        values.suffixed("header"));
  }

  /** Whether a file may be without a declared column . */
  public boolean mayLack(DeclaredColumn column) {
    return column.hasDefault() || (column.nullable() && fillMissingColumns);
  }

  /** The name under which a declared column is looked for. */
  public String nameInFile(String column) {
    return namesInFile.getOrDefault(column.toLowerCase(Locale.ROOT), column);
  }
}
