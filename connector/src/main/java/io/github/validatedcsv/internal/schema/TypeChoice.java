package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.suggest.SuggestedColumn;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks the type of one column from its profile. */
final class TypeChoice {
  private static final double MIN_SHARE = 0.8;

  /** Far enough below {@link #MIN_SHARE} that a sample does not rule out a type that would win. */
  private static final double MIN_SAMPLED_SHARE = 0.3;

  private static final int SHOWN_MISFITS = 3;

  private final String column;
  private final List<Candidate> candidates;
  private final Profile profile;
  private final @Nullable String nullWord;

  /** The values that are neither null nor {@link #nullWord}. */
  private final long values;

  /** So few values are slips, and no reason for a wider type or another option. */
  private final long strays;

  TypeChoice(String column, List<Candidate> candidates, Profile profile, boolean nullValueIsSet) {
    this.column = column;
    this.candidates = candidates;
    this.profile = profile;
    this.strays = profile.values < 10 ? 0 : Math.max(1, profile.values / 1000);
    Optional<Map.Entry<String, Long>> commonest =
        profile.nullWords.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .filter(word -> !nullValueIsSet && word.getValue() > Math.max(strays, 1));
    this.nullWord = commonest.map(Map.Entry::getKey).orElse(null);
    this.values = profile.values - commonest.map(Map.Entry::getValue).orElse(0L);
  }

  /** The candidates that are worth trying on every value. */
  List<Candidate> shortlist() {
    return indexes()
        .filter(index -> fits(index) >= MIN_SAMPLED_SHARE * values)
        .mapToObj(candidates::get)
        .toList();
  }

  SuggestedColumn choose() {
    List<Integer> eligible = indexes().filter(this::isEligible).boxed().toList();
    if (eligible.isEmpty()) {
      return asString();
    }
    long best = eligible.stream().mapToLong(this::fits).max().orElseThrow();
    List<Integer> close = eligible.stream().filter(index -> best - fits(index) <= strays).toList();
    // Between spellings of one type every value is evidence: a single 13/1 tells d/M from M/d.
    List<Integer> spellings =
        close.stream()
            .filter(
                index -> candidates.get(index).type().equals(candidates.get(close.get(0)).type()))
            .sorted(Comparator.comparingLong(this::fits).reversed())
            .toList();
    int chosen = spellings.get(0);
    Candidate candidate = candidates.get(chosen);

    Map<String, String> options = new TreeMap<>();
    if (!candidate.option().isEmpty()) {
      options.put(candidate.option() + "." + column, candidate.setting());
    }
    if (nullWord != null) {
      options.put("nullValue." + column, nullWord);
    }
    String note =
        spellings.stream()
            .skip(1)
            .map(candidates::get)
            .filter(rival -> !candidate.option().isEmpty() && !rival.option().isEmpty())
            .map(
                rival -> rival.option() + " " + rival.setting() + " fits too: check which is meant")
            .findFirst()
            .orElse(candidate.isNumeric() && profile.codes > 0 ? lostZeros() : null);
    long nulls = profile.nulls + profile.values - values;
    return new SuggestedColumn(
        column,
        candidate.type().sql(),
        values,
        nulls,
        fits(chosen),
        misfits(chosen),
        options,
        note);
  }

  private String lostZeros() {
    return Wording.count(profile.codes, "value") + " would lose a leading zero or plus sign";
  }

  private boolean isEligible(int index) {
    long fits = fits(index);
    boolean mostFit = fits >= MIN_SHARE * values || (fits >= 2 && fits == values - 1);
    return fits > 0 && mostFit && !(candidates.get(index).isNumeric() && holdsCodes());
  }

  private boolean holdsCodes() {
    return profile.codes > strays;
  }

  private SuggestedColumn asString() {
    String note =
        indexes()
            .filter(index -> fits(index) > 0 && 2 * fits(index) >= values)
            .boxed()
            .max(Comparator.comparingLong(this::fits))
            .map(this::whyNot)
            .orElse(null);
    long all = profile.values;
    return new SuggestedColumn(
        column, "STRING", all, profile.nulls, all, List.of(), Map.of(), note);
  }

  private String whyNot(int index) {
    Candidate candidate = candidates.get(index);
    return candidate.isNumeric() && holdsCodes()
        ? "as a number it would lose leading zeros or plus signs"
        : "too few fit " + candidate.type().sql() + ", not " + Wording.list(misfits(index));
  }

  private List<String> misfits(int index) {
    return profile.misfits.get(index).stream()
        .filter(value -> !value.equals(nullWord))
        .limit(SHOWN_MISFITS)
        .toList();
  }

  private long fits(int index) {
    return profile.fits[index];
  }

  private IntStream indexes() {
    return IntStream.range(0, candidates.size());
  }
}
