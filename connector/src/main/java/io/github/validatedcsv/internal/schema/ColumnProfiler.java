package io.github.validatedcsv.internal.schema;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tries candidate types on the values that one task reads of one column. */
final class ColumnProfiler {
  private static final Set<String> NULL_WORDS =
      Set.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "\\N", "-", ".");

  /** When sampling, the gap between the values that are tried doubles after this many. */
  private static final int TRIES_PER_STRIDE = 200;

  private final List<Trial> trials = new ArrayList<>();
  private final Map<String, Long> nullWords = new TreeMap<>();
  private final boolean sampling;
  private long values;
  private long nulls;
  private long codes;
  private long tries;
  private long stride = 1;
  private long untried;

  ColumnProfiler(List<Predicate<String>> candidates, boolean sampling) {
    candidates.forEach(candidate -> trials.add(new Trial(candidate)));
    this.sampling = sampling;
  }

  void add(@Nullable String value) {
    if (value == null) {
      nulls++;
      return;
    }
    values++;
    if (NULL_WORDS.contains(value)) {
      nullWords.merge(value, 1L, Long::sum);
    } else if (isCode(value.strip())) {
      codes++;
    }
    if (++untried < stride) {
      return;
    }
    for (Trial trial : trials) {
      trial.add(value, untried);
    }
    untried = 0;
    if (sampling && ++tries % TRIES_PER_STRIDE == 0) {
      stride *= 2;
    }
  }

  Profile profile() {
    List<Profile.Fit> fits =
        trials.stream()
            .map(trial -> new Profile.Fit(trial.count, List.copyOf(trial.misfits)))
            .toList();
    return new Profile(values, nulls, codes, nullWords, fits, stride > 1);
  }

  private static boolean isCode(String text) {
    return text.length() > 1
        && (text.charAt(0) == '0' || text.charAt(0) == '+')
        && text.chars().skip(1).allMatch(Character::isDigit);
  }

  private static final class Trial {
    final Predicate<String> test;
    final Set<String> misfits = new LinkedHashSet<>();
    long count;

    Trial(Predicate<String> test) {
      this.test = test;
    }

    void add(String value, long weight) {
      if (test.test(value)) {
        count += weight;
      } else if (misfits.size() < Profile.Fit.MAX_MISFITS) {
        misfits.add(Profile.Fit.example(value));
      }
    }
  }
}
