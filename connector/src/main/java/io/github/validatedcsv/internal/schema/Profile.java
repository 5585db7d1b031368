package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.decode.Decoders;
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

  private static final int MAX_MISFITS = 3;
  private static final int MISFIT_LENGTH = 60;

  /** By candidate: how many values it took, and the first few distinct ones that it did not. */
  final long[] fits;

  final List<Set<String>> misfits;

  /** How often each usual spelling of "no value" occurred. */
  final Map<String, Long> nullWords = new TreeMap<>();

  /** The values that are none of those, and the fields that are empty or hold only spaces. */
  long values;

  long nulls;
  long blanks;

  /** Values such as {@code 007} or {@code +4930123}, which a number would alter. */
  long codes;

  private final transient List<Predicate<String>> tests;

  Profile(List<Predicate<String>> tests) {
    this.tests = tests;
    fits = new long[tests.size()];
    misfits = Stream.<Set<String>>generate(LinkedHashSet::new).limit(fits.length).toList();
  }

  @Override
  public void add(FieldColumn fields) {
    for (int row = 0; row < fields.rows(); row++) {
      add(fields.lengths()[row] == 0 ? null : fields.text(row));
    }
  }

  void add(@Nullable String written) {
    if (written == null) {
      nulls++;
      return;
    }
    String value = written.strip();
    if (value.isEmpty()) {
      blanks++;
    } else if (Decoders.isPlaceholder(value)) {
      nullWords.merge(value, 1L, Long::sum);
    } else {
      values++;
      codes += isCode(value) ? 1 : 0;
      for (int candidate = 0; candidate < fits.length; candidate++) {
        if (tests.get(candidate).test(value)) {
          fits[candidate]++;
        } else {
          noteMisfit(candidate, value);
        }
      }
    }
  }

  private void noteMisfit(int candidate, String value) {
    if (misfits.get(candidate).size() < MAX_MISFITS) {
      misfits.get(candidate).add(Wording.shorten(value, MISFIT_LENGTH));
    }
  }

  private static boolean isCode(String text) {
    return (text.charAt(0) == '0' ? text.length() > 1 : text.charAt(0) == '+' && text.length() > 7)
        && text.chars().skip(1).allMatch(Character::isDigit);
  }

  @Override
  public void merge(Profile other) {
    values += other.values;
    nulls += other.nulls;
    blanks += other.blanks;
    codes += other.codes;
    other.nullWords.forEach((word, count) -> nullWords.merge(word, count, Long::sum));
    for (int candidate = 0; candidate < fits.length; candidate++) {
      fits[candidate] += other.fits[candidate];
      for (String value : other.misfits.get(candidate)) {
        noteMisfit(candidate, value);
      }
    }
  }
}
