package io.github.validatedcsv.metrics;

import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The counts of one file.
 *
 * @param splits the splits that were read, in file order; never empty
 * @param fileCount 1, except for the entry that sums the oldest files of a long stream
 */
public record FileStats(List<SplitCounts> splits, long fileCount) {

  /** The file's URI. */
  public String file() {
    return splits.get(0).file();
  }

  /** Records with no fault. */
  public long valid() {
    return splits.stream().mapToLong(SplitCounts::valid).sum();
  }

  /** Records with at least one fault. */
  public long bad() {
    return splits.stream().mapToLong(SplitCounts::bad).sum();
  }

  /** Blank, comment, title and footer lines. */
  public long skipped() {
    return splits.stream().mapToLong(SplitCounts::skipped).sum();
  }

  /** Whether the file has no bytes. */
  public boolean empty() {
    return fileCount == 1 && splits.get(0).fileLength() == 0;
  }

  /** Whether the whole file was read. */
  public boolean complete() {
    return splits.stream().allMatch(SplitCounts::complete)
        && splits.stream().mapToLong(SplitCounts::splitLength).sum() >= splits.get(0).fileLength();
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
