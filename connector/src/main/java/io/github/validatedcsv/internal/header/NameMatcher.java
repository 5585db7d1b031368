package io.github.validatedcsv.internal.header;

import io.github.validatedcsv.internal.contract.ReadOptions;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Matches a header's names to the declared ones: exactly, as Spark renames them, then loosely. */
final class NameMatcher {
  static final int MISSING = -1;
  static final int DUPLICATED = -2;

  private static final Pattern WORD_BREAKS = Pattern.compile("[\\s\\p{Z}\\p{Cf}_.-]+");

  /** A break between digits counts: {@code q1.1} is {@code q1_1} but not {@code q11}. */
  private static final Pattern NUMBER_BREAKS =
      Pattern.compile("(?<=\\d)" + WORD_BREAKS + "(?=\\d)");

  /** For each declared column, its field, or why it has none. */
  static final class Match {
    final int[] fields;

    private Match(int[] fields) {
      this.fields = fields;
    }

    int found() {
      return (int) IntStream.of(fields).filter(field -> field != MISSING).count();
    }
  }

  /** Every name that is looked for, and the column to which each belongs. */
  private final List<String> wanted = new ArrayList<>();

  private final List<Integer> owners = new ArrayList<>();
  private final int size;
  private final ReadOptions options;

  NameMatcher(List<String> columns, ReadOptions options) {
    this.options = options;
    size = columns.size();
    for (int column = 0; column < size; column++) {
      List<String> names = options.header().namesOf(columns.get(column));
      wanted.addAll(names);
      owners.addAll(Collections.nCopies(names.size(), column));
    }
  }

  int size() {
    return size;
  }

  Match match(List<String> names) {
    int[] found = matchEachName(names);
    int[] fields = new int[size];
    Arrays.fill(fields, MISSING);
    for (int name = 0; name < found.length; name++) {
      int column = owners.get(name);
      if (found[name] != MISSING) {
        fields[column] =
            fields[column] == MISSING || fields[column] == found[name] ? found[name] : DUPLICATED;
      }
    }
    return new Match(fields);
  }

  private int[] matchEachName(List<String> names) {
    int[] fields = new int[wanted.size()];
    Map<String, List<Integer>> exact = group(names, this::exactKey, field -> true);
    for (int column = 0; column < fields.length; column++) {
      List<Integer> equal = exact.getOrDefault(exactKey(wanted.get(column)), List.of());
      fields[column] = equal.isEmpty() ? MISSING : equal.size() == 1 ? equal.get(0) : DUPLICATED;
    }
    if (IntStream.of(fields).anyMatch(field -> field < 0)) {
      // A record of data with an empty field must not pass for a header by a name such as _c2.
      if (options.header().present() != null
          || IntStream.of(fields).anyMatch(field -> field != MISSING)) {
        matchRenamed(names, exact, fields);
      }
      matchLoosely(names, fields);
    }
    return fields;
  }

  /** A schema that was made from this header has names such as {@code _c3} and {@code a0}. */
  private void matchRenamed(List<String> names, Map<String, List<Integer>> exact, int[] fields) {
    List<String> renamed = ColumnNames.of(names, options);
    Map<String, List<Integer>> byName = group(renamed, name -> name, field -> true);
    Set<String> declared = new HashSet<>(wanted);
    for (int column = 0; column < fields.length; column++) {
      List<Integer> equal = byName.getOrDefault(wanted.get(column), List.of());
      List<Integer> rivals = exact.getOrDefault(exactKey(wanted.get(column)), List.of());
      if (fields[column] < 0
          && equal.size() == 1
          && rivals.stream().map(renamed::get).allMatch(declared::contains)) {
        fields[column] = equal.get(0);
      }
    }
  }

  /** {@code Order ID} matches {@code order_id}, unless something else is as close to either. */
  private void matchLoosely(List<String> names, int[] fields) {
    BitSet taken = new BitSet();
    IntStream.of(fields).filter(field -> field >= 0).forEach(taken::set);
    Map<String, List<Integer>> free = group(names, NameMatcher::looseKey, at -> !taken.get(at));
    group(wanted, NameMatcher::looseKey, column -> fields[column] == MISSING)
        .forEach(
            (key, columns) -> {
              List<Integer> close = free.getOrDefault(key, List.of());
              if (key.isEmpty() || close.isEmpty()) {
                return;
              }
              int column = columns.get(0);
              if (columns.stream().map(owners::get).distinct().count() > 1 || close.size() > 1) {
                columns.forEach(each -> fields[each] = DUPLICATED);
              } else if (!differsInCaseAlone(wanted.get(column), names.get(close.get(0)))) {
                fields[column] = close.get(0);
              }
            });
  }

  private boolean differsInCaseAlone(String one, String other) {
    return options.caseSensitive() && one.strip().equalsIgnoreCase(other.strip());
  }

  private static Map<String, List<Integer>> group(
      List<String> names, Function<String, String> key, IntPredicate included) {
    Map<String, List<Integer>> groups = new HashMap<>();
    for (int index = 0; index < names.size(); index++) {
      if (included.test(index)) {
        groups.computeIfAbsent(key.apply(names.get(index)), any -> new ArrayList<>(1)).add(index);
      }
    }
    return groups;
  }

  private String exactKey(String name) {
    return options.caseSensitive() ? name.strip() : name.strip().toLowerCase(Locale.ROOT);
  }

  private static String looseKey(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    return WORD_BREAKS
        .matcher(NUMBER_BREAKS.matcher(composed).replaceAll("/"))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }
}
