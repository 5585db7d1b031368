package io.github.validatedcsv.metrics;

import io.github.validatedcsv.error.FaultCode;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How often one kind of fault occurred in a split, with its first few occurrences. */
public record FaultCount(
    FaultCode code,
    @Nullable String column,
    @Nullable String rule,
    long count,
    List<FaultSample> samples)
    implements Serializable {

  /** What makes two faults the same kind. */
  public record Kind(FaultCode code, @Nullable String column, @Nullable String rule) {
    /** So many faults of this kind. */
    public FaultCount times(long count, List<FaultSample> samples) {
      return new FaultCount(code, column, rule, count, List.copyOf(samples));
    }
  }

  /** The code, column and rule, as a key. */
  public Kind kind() {
    return new Kind(code, column, rule);
  }
}
