package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.wording.Wording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What was seen of one column.
 *
 * @param values those that are not null
 * @param codes values such as {@code 007} or {@code +49}, which a number would alter
 * @param nullWords how often each usual spelling of "no value" occurred
 * @param fits one for each candidate, in their order
 * @param estimated whether the fits come from a sample of the values
 */
record Profile(
    long values,
    long nulls,
    long codes,
    Map<String, Long> nullWords,
    List<Fit> fits,
    boolean estimated)
    implements Serializable {

  /** How many values a candidate took, and the first few distinct ones that it did not. */
  record Fit(long count, List<String> misfits) implements Serializable {
    static final int MAX_MISFITS = 4;
    static final int MISFIT_LENGTH = 60;

    static String example(String value) {
      return Wording.shorten(value, MISFIT_LENGTH);
    }

    Fit plus(Fit other) {
      return new Fit(
          count + other.count,
          Stream.concat(misfits.stream(), other.misfits.stream())
              .distinct()
              .limit(MAX_MISFITS)
              .toList());
    }
  }

  Profile plus(Profile other) {
    Map<String, Long> words = new TreeMap<>(nullWords);
    other.nullWords.forEach((word, count) -> words.merge(word, count, Long::sum));
    List<Fit> sums = new ArrayList<>();
    for (int index = 0; index < fits.size(); index++) {
      sums.add(fits.get(index).plus(other.fits.get(index)));
    }
    return new Profile(
        values + other.values,
        nulls + other.nulls,
        codes + other.codes,
        words,
        sums,
        estimated || other.estimated);
  }
}
