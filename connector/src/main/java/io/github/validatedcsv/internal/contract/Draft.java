package io.github.validatedcsv.internal.contract;

import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.wording.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns and options of a contract file as they are gathered, each with its line. */
final class Draft {
  private final List<StructField> columns = new ArrayList<>();
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Node> sources = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Adds a column whose type is spelt as in CREATE TABLE. */
  void column(String name, String type, Node source) {
    StructField[] parsed;
    try {
      parsed = StructType.fromDDL("c " + type).fields();
    } catch (Exception malformed) { // Scala throws checked exceptions undeclared.
      parsed = new StructField[0];
    }
    if (parsed.length != 1) {
      throw new Node.Refusal(
          source.line(),
          Wording.quote(type)
              + " is not a type, such as INT NOT NULL or \"DECIMAL(12,2)\" in quotes");
    }
    columns.add(
        new StructField(name, parsed[0].dataType(), parsed[0].nullable(), parsed[0].metadata()));
  }

  void option(String key, String value, Node source) {
    if (options.put(key, value) != null) {
      throw new Node.Refusal(source.line(), Wording.quote(key) + " is set twice");
    }
    sources.put(key, source);
  }

  boolean has(String option) {
    return options.containsKey(option);
  }

  ContractFile finish() {
    StructType schema = Schemas.withStrings(Schemas.struct(columns.stream()));
    try {
      ReadOptions parsed = ReadOptions.parse(options, Map.of());
      if (!columns.isEmpty()) {
        ReadOptions.refuse(
            options.keySet().stream()
                .flatMap(key -> IdleOptions.slip(key, schema).stream())
                .toList());
        DeclaredSchema.columns(schema, parsed);
      }
    } catch (IllegalArgumentException refused) {
      String message =
          StringUtils.removeStart(String.valueOf(refused.getMessage()), ReadOptions.REFUSAL);
      throw new Node.Refusal(lineOfFirstNamed(message), Wording.shorten(message, 400));
    }
    return new ContractFile(columns.isEmpty() ? Optional.empty() : Optional.of(schema), options);
  }

  /** A fault of an option begins with its name. */
  private int lineOfFirstNamed(String message) {
    return sources.entrySet().stream()
        .filter(source -> StringUtils.containsIgnoreCase(message, source.getKey()))
        .min(
            Comparator.<Map.Entry<String, Node>>comparingInt(
                    it -> StringUtils.indexOfIgnoreCase(message, it.getKey()))
                .thenComparingInt(it -> -it.getKey().length()))
        .map(source -> source.getValue().line())
        .orElse(1);
  }
}
