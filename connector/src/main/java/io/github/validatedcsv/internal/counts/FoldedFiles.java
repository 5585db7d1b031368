package io.github.validatedcsv.internal.counts;

import io.github.validatedcsv.metrics.FaultCount;
import io.github.validatedcsv.metrics.FileStats;
import io.github.validatedcsv.metrics.HeaderNotes;
import io.github.validatedcsv.metrics.SplitCounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sums of the files that a long stream no longer keeps one by one. */
final class FoldedFiles {
  static final String NAME = "(earlier files)";

  private final Map<FaultCount.Kind, Long> faults = new LinkedHashMap<>();
  private long files;
  private long valid;
  private long bad;
  private long skipped;
  private boolean complete = true;

  void add(FileStats file) {
    files++;
    valid += file.valid();
    bad += file.bad();
    skipped += file.skipped();
    complete &= file.complete();
    for (SplitCounts split : file.splits()) {
      split.faults().forEach(fault -> faults.merge(fault.kind(), fault.count(), Long::sum));
    }
  }

  Optional<FileStats> stats() {
    if (files == 0) {
      return Optional.empty();
    }
    List<FaultCount> counts =
        faults.entrySet().stream().map(sum -> count(sum.getKey(), sum.getValue())).toList();
    SplitCounts sums =
        new SplitCounts(
            NAME, 0, 0, 0, 0, valid, bad, skipped, 0, complete, null, HeaderNotes.NONE, counts);
    return Optional.of(new FileStats(List.of(sums), files));
  }

  private static FaultCount count(FaultCount.Kind kind, long count) {
    return new FaultCount(kind.code(), kind.column(), kind.rule(), count, List.of());
  }
}
