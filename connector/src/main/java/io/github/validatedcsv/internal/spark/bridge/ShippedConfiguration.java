package io.github.validatedcsv.internal.spark.bridge;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/**
 * A Hadoop configuration on its way to the executors. Hadoop's own serialization compresses the
 * origin of each of a thousand settings separately, which takes longer than reading a small file.
 */
public final class ShippedConfiguration implements Serializable {
  private static final long serialVersionUID = 1L;

  /** By the broadcast bytes, which the tasks of an executor share. */
  private static final Map<byte[], Configuration> REBUILT =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Broadcast<byte[]> settings;

  public ShippedConfiguration(SparkSession session, Configuration hadoopConf) {
    List<String> pairs = new ArrayList<>();
    hadoopConf.forEach(setting -> Collections.addAll(pairs, setting.getKey(), setting.getValue()));
    settings =
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .broadcast(Bytes.of(pairs.toArray(String[]::new)));
  }

  public Configuration get() {
    return REBUILT.computeIfAbsent(settings.value(), ShippedConfiguration::rebuild);
  }

  private static Configuration rebuild(byte[] settings) {
    Configuration hadoopConf = new Configuration(false);
    String[] pairs = Bytes.to(String[].class, settings);
    for (int index = 0; index < pairs.length; index += 2) {
      hadoopConf.set(pairs[index], pairs[index + 1]);
    }
    return hadoopConf;
  }
}
