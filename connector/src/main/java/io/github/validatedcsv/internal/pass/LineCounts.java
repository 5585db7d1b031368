package io.github.validatedcsv.internal.pass;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.spark.bridge.Task;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** How many lines lie before each split of the files that are read in several. */
public final class LineCounts implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final LineCounts NONE = new LineCounts(Map.of());

  private final Map<Place, Long> linesBefore;

  private record Place(String file, long offset) implements Serializable {
    static Place of(Split split) {
      return new Place(split.uri(), split.start());
    }
  }

  private LineCounts(Map<Place, Long> linesBefore) {
    this.linesBefore = linesBefore;
  }

  /**
   * Runs one job over every split that has another after it, and none if there is no such. The plan
   * must be the one that will use the result, since a store moves the ends of splits.
   */
  public static LineCounts count(PassRunner runner, ReadPlan plan, List<Task> tasks) {
    List<Split> splits =
        tasks.stream()
            .flatMap(task -> task.splits().stream())
            .filter(split -> split.start() + split.length() < split.fileSize())
            .sorted(Comparator.comparingLong(Split::start))
            .toList();
    List<long[]> lines =
        runner.collect(
            splits.stream().map(split -> new Task(List.of(split), List.of())).toList(),
            long[].class,
            (one, hadoopConf) -> linesOf(one.get(0), plan, hadoopConf));
    Map<Place, Long> linesBefore = new HashMap<>();
    for (int index = 0; index < splits.size(); index++) {
      Split split = splits.get(index);
      Long before = split.start() == 0 ? Long.valueOf(0) : linesBefore.get(Place.of(split));
      if (before != null && lines.get(index).length > 0) {
        Place next = new Place(split.uri(), split.start() + split.length());
        linesBefore.put(next, before + lines.get(index)[0]);
      }
    }
    return new LineCounts(linesBefore);
  }

  /** Empty if the split cannot be read: the scan meets the same fault, and knows what to do. */
  private static long[] linesOf(Split split, ReadPlan plan, Configuration hadoopConf) {
    try {
      return new long[] {BatchReader.countLines(plan, hadoopConf, split)};
    } catch (IOException | UncheckedIOException | UnreadableFileException unreadable) {
      return new long[0];
    }
  }

  /** The lines before each of a task's splits, or null if the reader has to count them itself. */
  public long @Nullable [] before(List<Split> splits) {
    long[] lines = new long[splits.size()];
    for (int index = 0; index < splits.size(); index++) {
      if (splits.get(index).start() > 0) {
        Long known = linesBefore.get(Place.of(splits.get(index)));
        if (known == null) {
          return null;
        }
        lines[index] = known;
      }
    }
    return lines;
  }
}
