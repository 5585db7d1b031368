package io.github.validatedcsv.metrics;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The counts of a read at one moment. Each record is in them once, however often it was read. */
public final class ReadStats {
  private final String name;
  private final List<FileStats> files;
  private final boolean hasEveryFile;
  private final List<String> notes;
  private final @Nullable ReadTerms terms;

  /**
   * Sums the counts of some files.
   *
   * @param hasEveryFile whether the read has no other files
   */
  public ReadStats(String name, List<FileStats> files, boolean hasEveryFile) {
    this(name, files, hasEveryFile, List.of(), null);
  }

  /** The same, with {@link #notes} and {@link #terms}. */
  public ReadStats(
      String name,
      List<FileStats> files,
      boolean hasEveryFile,
      List<String> notes,
      @Nullable ReadTerms terms) {
    this.terms = terms;
    this.notes = List.copyOf(notes);
    this.name = name;
    this.files = List.copyOf(files);
    this.hasEveryFile = hasEveryFile;
  }

  /** Whether a task has begun on every file of the read. */
  public boolean hasEveryFile() {
    return hasEveryFile;
  }

  /** Sentences on the options and files that the read left aside. */
  public List<String> notes() {
    return notes;
  }

  /** What the read was held to, once it has started. */
  public Optional<ReadTerms> terms() {
    return Optional.ofNullable(terms);
  }

  /** The files that are bad as a whole. */
  public List<FileStats> rejectedFiles() {
    return files.stream().filter(file -> file.rejection() != null).toList();
  }

  /** Valid records that failed a warning. */
  public long warned() {
    return files.stream().mapToLong(FileStats::warned).sum();
  }

  /** How many failed each warning, by its name. */
  public SortedMap<String, Long> byWarning() {
    SortedMap<String, Long> sums = new TreeMap<>();
    files.stream()
        .filter(file -> !file.withheld())
        .flatMap(file -> file.splits().stream())
        .forEach(
            split ->
                split
                    .notes()
                    .warnings()
                    .forEach((warning, count) -> sums.merge(warning, count, Long::sum)));
    return Collections.unmodifiableSortedMap(sums);
  }

  /** The option {@code name}, or else the path. */
  public String name() {
    return name;
  }

  /** The files that have been read, wholly or in part. */
  public List<FileStats> files() {
    return files;
  }

  /** Valid, bad and skipped records together. */
  public long records() {
    return valid() + bad() + skipped();
  }

  /** Records with no fault. */
  public long valid() {
    return files.stream().mapToLong(FileStats::valid).sum();
  }

  /** Records with at least one fault. */
  public long bad() {
    return files.stream().mapToLong(FileStats::bad).sum();
  }

  /** Blank, comment, title and footer lines. */
  public long skipped() {
    return files.stream().mapToLong(FileStats::skipped).sum();
  }

  /** Whether every file was read to its end. Not so after only a {@code limit}, for example. */
  public boolean complete() {
    return hasEveryFile
        && files.stream().allMatch(file -> file.complete() || file.rejection() != null);
  }

  /** Faults by code. A record can have several, so these may add up to more than {@link #bad}. */
  public SortedMap<String, Long> byCode() {
    return faultsBy(fault -> fault.code().name());
  }

  /** Faults by column, leaving out those that concern the whole record. */
  public SortedMap<String, Long> byColumn() {
    return faultsBy(FaultCount::column);
  }

  /** Violations by rule name. */
  public SortedMap<String, Long> byRule() {
    return faultsBy(FaultCount::rule);
  }

  private SortedMap<String, Long> faultsBy(Function<FaultCount, @Nullable String> keyOf) {
    SortedMap<String, Long> sums = new TreeMap<>();
    files.stream()
        .flatMap(FileStats::faults)
        .forEach(
            fault -> {
              String key = keyOf.apply(fault);
              if (key != null) {
                sums.merge(key, fault.count(), Long::sum);
              }
            });
    return Collections.unmodifiableSortedMap(sums);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%,d %s: %,d valid, %,d bad, %,d skipped%s",
        records(),
        records() == 1 ? "record" : "records",
        valid(),
        bad(),
        skipped(),
        complete() ? "" : " (partial)");
  }
}
