package io.github.validatedcsv.internal.spark.format;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.internal.spark.scan.ReadDefinition;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * A read's definition on its way through Spark's V1 machinery, which passes on nothing but options
 * and makes every column nullable.
 */
public final class CarriedOptions {
  private static final String SCHEMA = "validatedcsv.internal.schema";

  private static final String KEY = "validatedcsv.internal.key.";
  private static final String IGNORE_CORRUPT_FILES = "validatedcsv.internal.ignoreCorruptFiles";

  private CarriedOptions() {}

  public static Map<String, String> pack(ReadDefinition definition) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(definition.sparkOptions());
    definition.paths().stream().findFirst().ifPresent(path -> options.put("path", path));
    definition.schema().ifPresent(schema -> options.put(SCHEMA, schema.json()));
    // A stream's options arrive with their keys in lower case.
    definition.options().given().keySet().stream()
        .filter(key -> key.contains("."))
        .forEach(key -> options.put(KEY + key, key));
    // Under this option Spark's scan would swallow any failure, even of the quarantine store.
    options.put(IGNORE_CORRUPT_FILES, String.valueOf(definition.options().ignoreCorruptFiles()));
    options.put("ignoreCorruptFiles", "false");
    return options;
  }

  /** Reads what {@link #pack} wrote. Plain options make a definition with no schema. */
  public static ReadDefinition unpack(
      SparkSession session, scala.collection.Map<String, String> packed) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(ScalaInterop.javaMap(packed));
    String schema = options.remove(SCHEMA);
    Optional.ofNullable(options.remove(IGNORE_CORRUPT_FILES))
        .ifPresent(value -> options.put("ignoreCorruptFiles", value));
    for (String key : ReadOptions.withPrefix(KEY, options).values()) {
      Optional.ofNullable(options.remove(key)).ifPresent(text -> options.put(key, text));
    }
    return ReadDefinition.of(
        session, options, schema == null ? null : (StructType) DataType.fromJson(schema));
  }
}
