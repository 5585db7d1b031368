package io.github.validatedcsv.internal.spark.bridge;

import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;

/**
 * An accumulator that hands on each message as its task ends, so that none pile up on the driver.
 * Tasks get a plain copy, since the driver could not load a class of ours from their results.
 */
public final class Inbox extends CollectionAccumulator<byte[]> {
  private static final long serialVersionUID = 1L;

  private final transient Consumer<byte[]> recipient;

  private Inbox(Consumer<byte[]> recipient) {
    this.recipient = recipient;
  }

  public static CollectionAccumulator<byte[]> of(SparkContext context, Consumer<byte[]> recipient) {
    Inbox inbox = new Inbox(recipient);
    context.register(inbox);
    return inbox;
  }

  @Override
  public void merge(AccumulatorV2<byte[], List<byte[]>> fromTask) {
    fromTask.value().forEach(recipient);
  }
}
