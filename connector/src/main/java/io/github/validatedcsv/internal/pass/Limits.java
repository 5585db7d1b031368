package io.github.validatedcsv.internal.pass;

import io.github.validatedcsv.internal.wording.Wording;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/** Holds counts against a limit on bad records. Reaching one exactly passes. */
final class Limits {
  private Limits() {}

  /** How they exceed the options whose names end in {@code suffix}, if they do. */
  static Optional<String> breach(
      long valid, long bad, long maxBad, double maxRatio, String suffix) {
    double ratio = bad == 0 ? 0 : (double) bad / (valid + bad);
    if (bad <= maxBad && ratio <= maxRatio) {
      return Optional.empty();
    }
    String limit =
        bad > maxBad
            ? "maxBadRecords" + suffix + "=" + maxBad
            : "maxBadRatio" + suffix + "=" + BigDecimal.valueOf(maxRatio).toPlainString();
    return Optional.of(
        String.format(
            Locale.ROOT,
            "%s in %d (%.2f%%), more than %s allows",
            Wording.count(bad, "bad record"),
            valid + bad,
            100 * ratio,
            limit));
  }
}
