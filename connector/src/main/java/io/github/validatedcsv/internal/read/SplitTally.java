package io.github.validatedcsv.internal.read;

import io.github.validatedcsv.internal.contract.DeclaredColumn;
import io.github.validatedcsv.internal.contract.RejectsForm;
import io.github.validatedcsv.internal.header.Binding;
import io.github.validatedcsv.internal.header.FileHead;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.wording.Fault;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.metrics.FaultCount;
import io.github.validatedcsv.metrics.FaultSample;
import io.github.validatedcsv.metrics.HeaderNotes;
import io.github.validatedcsv.metrics.SplitCounts;
import io.github.validatedcsv.metrics.SplitNotes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts one split's records and faults as they are judged. */
final class SplitTally {
  private static final int MAX_SAMPLES = 3;
  private static final int MAX_SAMPLE_LENGTH = 200;
  private static final int MAX_NAMES = 20;

  /** So many faults of a kind are looked through for samples that differ. */
  private static final int SAMPLED_FAULTS = 1000;

  private static final class Entry {
    long count;
    final List<FaultSample> samples = new ArrayList<>(MAX_SAMPLES);
    final List<Fault> sampled = new ArrayList<>(MAX_SAMPLES);
  }

  long valid;
  long bad;
  long skipped;
  long lines;
  long absorbed;

  private final Split split;
  private final Map<FaultCount.Kind, Entry> faults = new LinkedHashMap<>();
  HeaderNotes header = HeaderNotes.NONE;
  private SplitNotes edges = SplitNotes.NONE;
  private final Map<String, Long> warnings = new TreeMap<>();
  private long warned;

  /** What is wrong with the file as a whole, if a pass reads it to its end all the same. */
  @Nullable String refusal;

  SplitTally(Split split) {
    this.split = split;
  }

  void noteEdges(SplitSource source, List<DeclaredColumn> columns) {
    Binding binding = source.binding;
    FileHead head = binding.head();
    edges =
        new SplitNotes(
            source.isEmpty,
            head.lines() - head.skippedLines(),
            source.footer().lines(),
            source.footer().text(),
            0,
            Map.of());

    Stream<String> undeclared =
        IntStream.of(binding.undeclaredFields())
            .filter(field -> head.names() != null && !columns.isEmpty())
            .mapToObj(binding::nameOf)
            .filter(name -> !RejectsForm.isOurs(name));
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
    if (entry.count++ < SAMPLED_FAULTS
        && entry.samples.size() < MAX_SAMPLES
        && !entry.sampled.contains(fault)) {
      entry.sampled.add(fault);
      String value = fault.value();
      entry.samples.add(
          new FaultSample(
              lineInSplit,
              value == null ? null : Wording.shorten(value, MAX_SAMPLE_LENGTH),
              fault.message()));
    }
  }

  void addWarned(List<String> names) {
    warned++;
    names.forEach(name -> warnings.merge(name, 1L, Long::sum));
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
        failure == null && refusal != null ? FileFailures.REFUSED + refusal : failure,
        header,
        counts,
        new SplitNotes(
            edges.empty(),
            edges.headerLines(),
            edges.footerLines(),
            edges.footer(),
            warned,
            Map.copyOf(warnings)));
  }
}
