package io.github.validatedcsv.metrics;

import io.github.validatedcsv.error.FaultCode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The counts of one file.
 *
 * @param splits the splits that were read, in file order; never empty
 * @param fileCount 1, except for the entry that sums the oldest files of a long stream
 * @param rejection why the file is bad as a whole, if it is
 * @param withheld whether the read went on without it, so that all its records count as bad
 */
public record FileStats(
    List<SplitCounts> splits, long fileCount, @Nullable String rejection, boolean withheld) {
  /** The counts of a file that is not rejected. */
  public FileStats(List<SplitCounts> splits, long fileCount) {
    this(splits, fileCount, null, false);
  }

  /** The sum of one figure over the splits. */
  public long sum(ToLongFunction<SplitCounts> figure) {
    return splits.stream().mapToLong(figure).sum();
  }

  /**
   * The faults of the splits. In a file that is withheld, the records that have no other have that
   * one.
   */
  public Stream<FaultCount> faults() {
    Stream<FaultCount> found = splits.stream().flatMap(split -> split.faults().stream());
    long others =
        !withheld ? 0 : sum(split -> Math.max(split.valid(), split.splitStart() == 0 ? 1 : 0));
    return others == 0
        ? found
        : Stream.concat(
            found,
            Stream.of(new FaultCount(FaultCode.FILE_REJECTED, null, null, others, List.of())));
  }

  /** The valid records that failed a warning. */
  public long warned() {
    return withheld ? 0 : sum(split -> split.notes().warned());
  }

  /** One of {@code accepted}, {@code rejected}, {@code empty} and {@code partial}. */
  public String status() {
    return rejection != null ? "rejected" : empty() ? "empty" : complete() ? "accepted" : "partial";
  }

  /** The file's URI. */
  public String file() {
    return splits.get(0).file();
  }

  /** Records with no fault; none in a file that is withheld. */
  public long valid() {
    return withheld ? 0 : sum(SplitCounts::valid);
  }

  /** Records with at least one fault; all in a file that is withheld. */
  public long bad() {
    return sum(split -> split.bad() + split.valid()) - valid();
  }

  /** Blank, comment, title and footer lines. */
  public long skipped() {
    return sum(SplitCounts::skipped);
  }

  /** Whether the file has no bytes. */
  public boolean empty() {
    return fileCount == 1 && (splits.get(0).fileLength() == 0 || splits.get(0).notes().empty());
  }

  /** Whether the whole file was read. */
  public boolean complete() {
    return splits.stream().allMatch(SplitCounts::complete)
        && sum(SplitCounts::splitLength) >= splits.get(0).fileLength();
  }

  /** The error that cut the file short, under {@code ignoreCorruptFiles} or the like. */
  public Optional<String> failure() {
    return splits.stream().map(SplitCounts::failure).filter(Objects::nonNull).findFirst();
  }

  /** How the file's header differs from the schema. */
  public HeaderNotes header() {
    return splits.get(0).header();
  }
}
