package io.github.validatedcsv.internal.header;

import io.github.validatedcsv.internal.contract.ReadOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The names that Spark's own reader gives to a file's columns when no schema does. */
public final class ColumnNames {
  private ColumnNames() {}

  public static List<String> of(FileHead head, ReadOptions options) {
    List<String> names = head.names();
    return of(names == null ? Collections.nCopies(head.width(), "") : names, options);
  }

  /** An empty name becomes {@code _c} and its index; a repeated one gains its index. */
  static List<String> of(List<String> header, ReadOptions options) {
    Function<String, String> key =
        name -> options.caseSensitive() ? name : name.toLowerCase(Locale.ROOT);
    Map<String, Long> uses =
        header.stream().collect(Collectors.groupingBy(key, Collectors.counting()));
    String nullValue = options.values("").nullValue();
    List<String> names = new ArrayList<>(header.size());
    for (String name : header) {
      int index = names.size();
      if (name.isEmpty() || name.equals(nullValue)) {
        names.add("_c" + index);
      } else {
        names.add(uses.getOrDefault(key.apply(name), 0L) > 1 ? name + index : name);
      }
    }
    return names;
  }
}
