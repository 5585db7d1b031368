package io.github.validatedcsv.internal.spark.bridge;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/** A value that may be large, on its way to the executors, each of which decodes it once. */
public final class Shipped<T extends Serializable> implements Supplier<T>, Serializable {
  private static final long serialVersionUID = 1L;

  /** By the broadcast bytes, which the tasks of an executor share. */
  private static final Map<byte[], Object> DECODED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Class<T> type;
  private final Broadcast<byte[]> bytes;

  public Shipped(SparkSession session, Class<T> type, T value) {
    this.type = type;
    bytes = JavaSparkContext.fromSparkContext(session.sparkContext()).broadcast(Bytes.of(value));
  }

  @Override
  public T get() {
    return type.cast(DECODED.computeIfAbsent(bytes.value(), encoded -> Bytes.to(type, encoded)));
  }
}
