package io.github.validatedcsv.internal.counts;

import io.github.validatedcsv.metrics.FileStats;
import io.github.validatedcsv.metrics.SplitCounts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The counts of a read, file by file. */
final class Ledger {
  static final int MAX_STREAM_FILES = 10_000;

  /** The file that was reported last comes last. */
  private final Map<String, FileCounts> files = new LinkedHashMap<>(16, 0.75f, true);

  private final FoldedFiles folded = new FoldedFiles();

  void add(long scan, SplitCounts split) {
    Listing.Version version = Listing.Version.of(split);
    FileCounts file = files.get(split.file());
    if (file == null || !file.version().equals(version)) {
      file = new FileCounts(version);
      files.put(split.file(), file);
    }
    file.add(scan, split);
  }

  void retain(Listing listing) {
    files.entrySet().removeIf(file -> !listing.contains(file.getKey(), file.getValue().version()));
  }

  /**
   * Keeps only the sums of a stream's oldest files. Those of the current scan stay, because a
   * micro-batch may be read again and would then count twice.
   */
  void foldOldFiles(long currentScan) {
    Iterator<FileCounts> oldestFirst = files.values().iterator();
    while (files.size() > MAX_STREAM_FILES) {
      FileCounts file = oldestFirst.next();
      if (file.lastScan() >= currentScan) {
        return;
      }
      folded.add(file.stats());
      oldestFirst.remove();
    }
  }

  int size() {
    return files.size();
  }

  List<FileStats> files() {
    List<FileStats> all = new ArrayList<>();
    folded.stats().ifPresent(all::add);
    files.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(file -> all.add(file.getValue().stats()));
    return all;
  }
}
