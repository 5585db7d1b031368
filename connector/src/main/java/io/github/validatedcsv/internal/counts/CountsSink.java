package io.github.validatedcsv.internal.counts;

import io.github.validatedcsv.internal.spark.bridge.Bytes;
import io.github.validatedcsv.metrics.SplitCounts;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** Where the tasks of one scan report their splits. Spark drops what a failed task reported. */
public final class CountsSink implements Consumer<SplitCounts>, Serializable {
  private static final long serialVersionUID = 1L;
  private static final String STREAM_ID_PROPERTY = "sql.streaming.queryId";

  private final CollectionAccumulator<byte[]> inbox;
  private final long scan;
  private final transient @Nullable Runnable beforeJob;

  /**
   * One entry of the accumulator.
   *
   * @param scan the number of the scan that planned the split; later scans have higher ones
   * @param stream the id of the streaming query that read it, or empty
   */
  record Message(long scan, String stream, SplitCounts counts) implements Serializable {}

  CountsSink(CollectionAccumulator<byte[]> inbox, long scan, Runnable beforeJob) {
    this.inbox = inbox;
    this.scan = scan;
    this.beforeJob = beforeJob;
  }

  @Override
  public void accept(SplitCounts counts) {
    TaskContext task = TaskContext.get();
    String stream = task == null ? null : task.getLocalProperty(STREAM_ID_PROPERTY);
    inbox.add(Bytes.of(new Message(scan, stream == null ? "" : stream, counts)));
  }

  /**
   * Spark can run one planned scan any number of times, and shipping it is the only sign of that on
   * the driver. Emptying the inbox here keeps it from growing with each action.
   */
  private void writeObject(ObjectOutputStream out) throws IOException {
    if (beforeJob != null) {
      beforeJob.run();
    }
    out.defaultWriteObject();
  }
}
