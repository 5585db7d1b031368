package io.github.validatedcsv.faults;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import io.github.validatedcsv.ValidatedCsv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;

/**
 * The application that {@link ClusterIT} submits. It writes down what it saw for the test to judge.
 */
public final class ClusterJob extends SparkListener {
  /** A valid record well inside the second split. */
  private static final int DISTURBED_ID = Feed.RECORDS * 2 / 5;

  private final AtomicInteger executorsLost = new AtomicInteger();
  private final AtomicInteger speculativeWins = new AtomicInteger();

  /** Takes the feed and a directory for the stores and {@code results.txt}. */
  public static void main(String[] arguments) throws Exception {
    SparkSession spark = SparkSession.builder().getOrCreate();
    ClusterJob events = new ClusterJob();
    spark.sparkContext().addSparkListener(events);
    Feed.splitInto(spark, Feed.SPLITS);
    Path directory = Path.of(arguments[1]);
    List<String> results = new ArrayList<>();
    for (String disturbance : List.of("none", "stall", "kill")) {
      String store = directory.resolve(disturbance).toString();
      Dataset<Row> records =
          Feed.reader(spark)
              .option("name", disturbance)
              .option("quarantinePath", store)
              .load(arguments[0])
              .where(disturb(disturbance, directory.resolve(disturbance + ".happened").toString()));
      results.add(disturbance + ": " + Feed.outcome(records, store));
    }
    results.add(events.describe(spark));
    results.add("judged: " + judgeFiles(spark, directory));

    // These run jobs of their own, whose closures and results must cross processes too.
    Dataset<Row> located = Feed.reader(spark).option("maxBadRatio", 0.01).load(arguments[0]);
    results.add("last line: " + located.selectExpr("max(_csv_line)").first().get(0));
    results.add("suggested: " + ValidatedCsv.suggest(spark, arguments[0]).ddl());
    Files.write(directory.resolve("results.txt"), results);
    spark.stop();
  }

  /** Kills one executor in the pass for keys, and another in the pass that judges the files. */
  private static String judgeFiles(SparkSession spark, Path directory) throws IOException {
    Path feed = Files.createDirectory(directory.resolve("feed"));
    Files.writeString(
        feed.resolve("good.csv"),
        IntStream.range(0, 50_000)
            .mapToObj(id -> id % 49_000 + ",1,x\n")
            .collect(joining("", "id,qty,note\n", "TRL,50000\n")));
    Files.writeString(feed.resolve("wrong.csv"), "id,qty,note\n1,1,x\nTRL,2\n");
    String marker = directory.resolve("killed").toString();
    UDF2<Integer, String, Integer> dying =
        (id, pass) -> {
          if (id == 30_000 && Path.of(marker + pass).toFile().createNewFile()) {
            Runtime.getRuntime().halt(137);
          }
          return 1;
        };
    spark.udf().register("dying", dying, DataTypes.IntegerType);
    spark.conf().set("spark.sql.files.maxPartitionBytes", 100_000);
    long loaded =
        Feed.reader(spark)
            .option("name", "judged")
            .option("unique", "id")
            .option("rule.survives", "dying(id, '-keys') = 1")
            .option("trailer", "TRL,(?<total>\\d+)")
            .option("fileRule.total", "sum(qty * dying(id, '-totals')) = trailer.total")
            .option("onBadFile", "reject")
            .load(feed.toString())
            .count();
    Feed.splitInto(spark, Feed.SPLITS);
    return loaded
        + " "
        + spark
            .read()
            .format("validatedcsv-files")
            .load("judged")
            .select("status", "valid", "bad", "lines")
            .collectAsList()
        + " "
        + Stream.of("-keys", "-totals").allMatch(pass -> Files.exists(Path.of(marker + pass)));
  }

  /** A filter that passes every row, but disturbs the first task to get to one of them. */
  private static Column disturb(String disturbance, String marker) {
    UDF1<Integer, Boolean> filter =
        id -> {
          if (id == DISTURBED_ID && Path.of(marker).toFile().createNewFile()) {
            if (disturbance.equals("kill")) {
              Runtime.getRuntime().halt(137);
            }
            while (disturbance.equals("stall") && !TaskContext.get().isInterrupted()) {
              Thread.sleep(100);
            }
          }
          return true;
        };
    return udf(filter, DataTypes.BooleanType).apply(col("id"));
  }

  private String describe(SparkSession spark) throws TimeoutException {
    spark.sparkContext().listenerBus().waitUntilEmpty(Duration.ofMinutes(1).toMillis());
    return "lost an executor: "
        + (executorsLost.get() > 0)
        + ", speculation won: "
        + (speculativeWins.get() > 0);
  }

  @Override
  public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
    executorsLost.incrementAndGet();
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd event) {
    if (event.taskInfo().speculative() && event.taskInfo().successful()) {
      speculativeWins.incrementAndGet();
    }
  }
}
