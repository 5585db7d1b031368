package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.token.FieldColumn;
import io.github.validatedcsv.internal.wording.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the values of one column fit its candidate types. */
final class Profile implements TextPass.Survey<Profile> {
  private static final long serialVersionUID = 1L;
  private static final Set<String> NULL_WORDS =
      Set.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "\\N", "-", ".");
  private static final int MAX_MISFITS = 4;
  private static final int MISFIT_LENGTH = 60;

  /** When sampling, the gap between the values that are tried doubles after this many. */
  private static final int TRIES_PER_STRIDE = 200;

  /** By candidate: how many values it took, and the first few distinct ones that it did not. */
  final long[] fits;

  final List<Set<String>> misfits;

  /** How often each usual spelling of "no value" occurred. */
  final Map<String, Long> nullWords = new TreeMap<>();

  /** The values that are not null. */
  long values;

  long nulls;

  /** Values such as {@code 007} or {@code +49}, which a number would alter. */
  long codes;

  /** More than 1 if the fits are estimated from a sample. */
  long stride = 1;

  private final transient List<Predicate<String>> tests;
  private final boolean sampling;
  private long tries;
  private long untried;

  Profile(List<Predicate<String>> tests, boolean sampling) {
    this.tests = tests;
    this.sampling = sampling;
    fits = new long[tests.size()];
    misfits = Stream.<Set<String>>generate(LinkedHashSet::new).limit(fits.length).toList();
  }

  @Override
  public void add(FieldColumn fields) {
    for (int row = 0; row < fields.rows(); row++) {
      add(fields.lengths()[row] == 0 ? null : fields.text(row));
    }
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
    for (int candidate = 0; candidate < fits.length; candidate++) {
      if (tests.get(candidate).test(value)) {
        fits[candidate] += untried;
      } else {
        noteMisfit(candidate, value);
      }
    }
    untried = 0;
    if (sampling && ++tries % TRIES_PER_STRIDE == 0) {
      stride *= 2;
    }
  }

  private void noteMisfit(int candidate, String value) {
    if (misfits.get(candidate).size() < MAX_MISFITS) {
      misfits.get(candidate).add(Wording.shorten(value, MISFIT_LENGTH));
    }
  }

  private static boolean isCode(String text) {
    return text.length() > 1
        && (text.charAt(0) == '0' || text.charAt(0) == '+')
        && text.chars().skip(1).allMatch(Character::isDigit);
  }

  @Override
  public void merge(Profile other) {
    values += other.values;
    nulls += other.nulls;
    codes += other.codes;
    stride = Math.max(stride, other.stride);
    other.nullWords.forEach((word, count) -> nullWords.merge(word, count, Long::sum));
    for (int candidate = 0; candidate < fits.length; candidate++) {
      fits[candidate] += other.fits[candidate];
      for (String value : other.misfits.get(candidate)) {
        noteMisfit(candidate, value);
      }
    }
  }
}
