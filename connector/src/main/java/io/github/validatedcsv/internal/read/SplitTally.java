package io.github.validatedcsv.internal.read;

import io.github.validatedcsv.internal.contract.DeclaredColumn;
import io.github.validatedcsv.internal.header.Binding;
import io.github.validatedcsv.internal.header.FileHead;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.wording.Fault;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.metrics.FaultCount;
import io.github.validatedcsv.metrics.FaultSample;
import io.github.validatedcsv.metrics.HeaderNotes;
import io.github.validatedcsv.metrics.SplitCounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts one split's records and faults as they are judged. */
final class SplitTally {
  private static final int MAX_SAMPLES = 3;
  private static final int MAX_SAMPLE_LENGTH = 200;
  private static final int MAX_NAMES = 20;

  private static final class Entry {
    long count;
    final List<FaultSample> samples = new ArrayList<>(MAX_SAMPLES);
  }

  long valid;
  long bad;
  long skipped;
  long lines;
  long absorbed;

  private final Split split;
  private final Map<FaultCount.Kind, Entry> faults = new LinkedHashMap<>();
  private HeaderNotes header = HeaderNotes.NONE;

  SplitTally(Split split) {
    this.split = split;
  }

  void noteHeader(Binding binding, List<DeclaredColumn> columns) {
    FileHead head = binding.head();

    Stream<String> undeclared =
        IntStream.of(binding.undeclaredFields())
            .filter(field -> head.names() != null && !columns.isEmpty())
            .mapToObj(binding::nameOf);
    Stream<String> missing =
        IntStream.range(0, columns.size())
            .filter(binding::lacks)
            .mapToObj(column -> columns.get(column).name());
    header =
        new HeaderNotes(
            bounded(undeclared),
            bounded(missing),
            binding.isReordered(),
            head.syntax().separator(),
            head.titleLines());
  }

  private static List<String> bounded(Stream<String> names) {
    return names.limit(MAX_NAMES).map(name -> Wording.shorten(name, MAX_SAMPLE_LENGTH)).toList();
  }

  void add(Fault fault, long lineInSplit) {
    Entry entry =
        faults.computeIfAbsent(
            new FaultCount.Kind(fault.code(), fault.column(), fault.rule()), kind -> new Entry());
    if (entry.count++ < MAX_SAMPLES) {
      String value = fault.value();
      entry.samples.add(
          new FaultSample(
              lineInSplit,
              value == null ? null : Wording.shorten(value, MAX_SAMPLE_LENGTH),
              fault.message()));
    }
  }

  SplitCounts counts(boolean complete, @Nullable String failure) {
    List<FaultCount> counts = new ArrayList<>();
    faults.forEach((kind, entry) -> counts.add(kind.times(entry.count, entry.samples)));
    return new SplitCounts(
        split.uri(),
        split.listedUri(),
        split.fileSize(),
        split.modificationTime(),
        split.start(),
        split.length(),
        valid,
        bad,
        skipped,
        lines,
        absorbed,
        complete,
        failure,
        header,
        counts);
  }
}
