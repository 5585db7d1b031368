package io.github.validatedcsv.internal.read;

import io.github.validatedcsv.internal.contract.Mode;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.metrics.SplitCounts;
import java.util.Collections;
import java.util.Map;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.spark.TaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns when a read drops or blanks records that no column and no store will show. */
final class LossLog {
  private static final Logger LOG = LoggerFactory.getLogger(LossLog.class);

  /** The files lately warned of, by stage, so that a file of many splits gets one line. */
  private static final Map<String, Boolean> WARNED =
      Collections.synchronizedMap(new LRUMap<>(1000));

  private LossLog() {}

  static void note(ReadPlan plan, SplitCounts counts) {
    boolean lostRecords = counts.bad() > 0 && plan.losesBadRecords();
    boolean skipped = counts.failure() != null && !plan.onlyCounts();
    if ((!skipped && !lostRecords) || !isFirstForFile(counts.file())) {
      return;
    }
    String file = Wording.escape(counts.file());
    if (counts.failure() != null) {
      LOG.warn(
          "Skipped the rest of {} after {} records: {}", file, counts.records(), counts.failure());
      return;
    }
    LOG.warn(
        "{} has {}{}, {}. For example, {}. The validatedcsv-stats source has the counts.",
        file,
        counts.complete() && counts.splitLength() >= counts.fileLength() ? "" : "at least ",
        Wording.count(counts.bad(), "bad record"),
        plan.mode() == Mode.DROPMALFORMED ? "dropped" : "read with nulls",
        counts.faults().get(0).samples().get(0).message());
  }

  private static boolean isFirstForFile(String file) {
    TaskContext task = TaskContext.get();
    return task == null || WARNED.put(task.stageId() + " " + file, true) == null;
  }
}
