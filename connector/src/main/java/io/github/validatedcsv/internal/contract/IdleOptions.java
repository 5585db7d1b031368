package io.github.validatedcsv.internal.contract;

import io.github.validatedcsv.internal.wording.Wording;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** Finds the options of a read that would do nothing. */
public final class IdleOptions {
  /** The types on which each option for one column has an effect, where it is not all of them. */
  private static final Map<String, String> TYPES =
      Map.of(
          "dateFormat",
          "DATE",
          "timestampFormat",
          "TIMESTAMP",
          "timestampNTZFormat",
          "TIMESTAMP_NTZ",
          "twoDigitYearStart",
          "DATE|TIMESTAMP.*",
          "numberFormat",
          ".*INT|DECIMAL.*|DOUBLE|FLOAT",
          "trueValues",
          "BOOLEAN",
          "falseValues",
          "BOOLEAN");

  private IdleOptions() {}

  /** The keys that neither the reader nor Spark's listing knows. Hadoop may. */
  public static List<String> unknown(Collection<String> keys) {
    return keys.stream().filter(OptionNames::isUnknown).toList();
  }

  /** What is wrong with a key that was surely meant to check something, and cannot. */
  public static Optional<String> slip(String key, StructType declared) {
    if (OptionNames.intendedCheck(key).isPresent()) {
      return OptionNames.complaint(key);
    }
    String[] parts = Objects.requireNonNullElse(OptionNames.canonical(key), "").split("\\.", 2);
    String types = parts.length == 2 ? TYPES.get(parts[0]) : null;
    List<String> found =
        Stream.of(declared.fields())
            .filter(field -> types != null && field.name().equalsIgnoreCase(parts[1]))
            .map(field -> field.dataType().sql())
            .toList();
    return found.isEmpty() || found.stream().anyMatch(type -> type.matches(types + "|VARIANT"))
        ? Optional.empty()
        : Optional.of(Wording.escape(key) + " has no effect on a column of type " + found.get(0));
  }
}
