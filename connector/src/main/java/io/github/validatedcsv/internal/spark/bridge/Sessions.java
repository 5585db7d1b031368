package io.github.validatedcsv.internal.spark.bridge;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.internal.SQLConf;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** What the connector asks of a session beyond its public methods. */
public final class Sessions {
  private Sessions() {}

  /** The settings that are set, and the time zone whether it is or not. */
  public static Map<String, String> settings(SparkSession session) {
    SQLConf conf = session.sessionState().conf();
    Map<String, String> settings = new HashMap<>(ScalaInterop.javaMap(conf.getAllConfs()));
    settings.put("spark.sql.session.timeZone", conf.sessionLocalTimeZone());
    return settings;
  }

  /**
   * Runs a job of one task for each input, near its hosts and under the session's SQL settings.
   * Only bytes travel, since Kryo may refuse our classes, and the driver cannot load them from a
   * result if the jar was added to a running session.
   */
  public static <R> R runJob(
      SparkSession session,
      List<Task> tasks,
      org.apache.spark.api.java.function.Function<Task, byte[]> work,
      Function<JavaRDD<byte[]>, R> action) {
    List<Tuple2<byte[], Seq<String>>> placed =
        tasks.stream()
            .map(task -> new Tuple2<>(Bytes.of(task), ScalaInterop.<String>seq(task.hosts())))
            .toList();
    JavaRDD<byte[]> results =
        session
            .sparkContext()
            .makeRDD(ScalaInterop.seq(placed), ClassTag.<byte[]>apply(byte[].class))
            .toJavaRDD()
            .map(task -> work.call(Bytes.to(Task.class, task)));
    return SQLExecution.withSQLConfPropagated(
        (org.apache.spark.sql.classic.SparkSession) session, () -> action.apply(results));
  }
}
