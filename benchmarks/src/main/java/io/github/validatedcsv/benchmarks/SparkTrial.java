package io.github.validatedcsv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Runs a job on the Spark of this JVM, with either reader. */
final class SparkTrial implements Trial {
  private static final Map<String, String> RULES =
      Map.of(
          "rule.id", "id >= 0",
          "rule.quantity", "quantity BETWEEN 0 AND 99",
          "rule.price", "price < 1000",
          "rule.ordered", "ordered >= TIMESTAMP '2015-01-01 00:00:00'",
          "rule.status", "status IN ('new', 'paid', 'shipped', 'returned')");

  private final SparkSession spark;
  private final SparkRead read;
  private final Job job;
  private final Path scratch;
  private int outputs;

  SparkTrial(SparkSession spark, SparkRead read, Job job) throws IOException {
    this.spark = spark;
    this.read = read;
    this.job = job;
    scratch = Files.createTempDirectory("validatedcsv-benchmark");
    if (job == Job.TABLE) {
      Map<String, String> options = read.options();
      options.put("path", read.path());
      StructType schema = StructType.fromDDL(read.input().schema());
      spark.catalog().createTable(table(), read.format(), schema, options);
    } else if (job == Job.PARQUET_FROM_CACHE) {
      // Under another name, or Spark would answer the loads that this is compared with from the
      // cache too.
      load(Map.of("name", "cached")).cache().createOrReplaceTempView(table());
    }
  }

  @Override
  public List<?> run() throws TimeoutException, StreamingQueryException {
    return switch (job) {
      case LOAD -> aggregate(load(Map.of()));
      case VALIDATE -> read.isOurs() ? count() : countEveryColumn();
      case COUNT -> count();
      case ONE_COLUMN -> middleColumn();
      case FILTER -> aggregate(load(Map.of()).where("quantity = 7 AND price < 100"));
      case REASONS -> reasons();
      case INFER ->
          List.of(reader().option("inferSchema", true).load(read.path()).schema().toDDL());
      case LINES -> aggregate(load(Map.of()), read.isOurs() ? "max(_csv_line)" : "count(*) + 1");
      case RULES -> aggregate(load(RULES));
      case STORE -> aggregate(load(Map.of("quarantinePath", newOutput())));
      case FILE_CHECKS ->
          aggregate(
              load(
                  Map.of(
                      "onBadFile",
                      "reject",
                      "maxBadRatioPerFile",
                      "0.1",
                      "name",
                      newOutput(),
                      "fileRule.rows",
                      "file.valid > 0",
                      "fileRule.total",
                      "sum(price) > 0")));
      case UNIQUE -> aggregate(load(Map.of("unique", "id,ordered", "name", newOutput())));
      case REFERENCE ->
          aggregate(load(Map.of("rule.known", "quantity IN (SELECT int(id) FROM range(200000))")));
      case WARNINGS ->
          aggregate(
              load(
                  RULES.entrySet().stream()
                      .collect(
                          Collectors.toMap(
                              it -> it.getKey().replace("rule", "warn"), Map.Entry::getValue))));
      case TABLE -> aggregate(spark.table(table()));
      case STREAM -> stream();
      case PARQUET -> parquet(load(Map.of()));
      case PARQUET_FROM_CACHE -> parquet(spark.table(table()));
      case FIRST_QUERY, PYSPARK, COMMAND_LINE ->
          throw new IllegalStateException(job + " needs its own process");
    };
  }

  private List<?> count() {
    return List.of(load(Map.of()).count());
  }

  private List<?> countEveryColumn() {
    Stream<String> columns = read.input().columns().stream().map(Column::name);
    List<String> counts =
        Stream.concat(Stream.of("*"), columns).map(name -> "count(" + name + ")").toList();
    return select(load(Map.of()), counts).subList(0, 1);
  }

  private List<?> middleColumn() {
    List<Column> columns = read.input().columns();
    return select(
        load(Map.of()), List.of(columns.get(columns.size() / 2).aggregate(read.engine())));
  }

  private List<?> reasons() {
    Dataset<Row> records =
        reader()
            .option("mode", "PERMISSIVE")
            .schema(read.input().schema() + ", _corrupt_record STRING")
            .load(read.path());
    String explained = read.isOurs() ? "_corrupt_reason" : "_corrupt_record";
    return aggregate(records, "sum(octet_length(_corrupt_record))", "count(" + explained + ")");
  }

  private List<?> stream() throws TimeoutException, StreamingQueryException {
    List<Object> answer = new ArrayList<>();
    spark
        .readStream()
        .format(read.format())
        .options(read.options())
        .schema(read.input().schema())
        .load(read.path())
        .selectExpr(read.aggregates().toArray(String[]::new))
        .writeStream()
        .outputMode("complete")
        .option("checkpointLocation", newOutput())
        .trigger(Trigger.AvailableNow())
        .foreachBatch(
            (VoidFunction2<Dataset<Row>, Long>) (batch, id) -> answer.addAll(onlyRow(batch)))
        .start()
        .awaitTermination();
    return answer;
  }

  private List<?> parquet(Dataset<Row> records) {
    String output = newOutput();
    records.write().parquet(output);
    return List.of(spark.read().schema(records.schema()).parquet(output).count());
  }

  private DataFrameReader reader() {
    return spark.read().format(read.format()).options(read.options());
  }

  private Dataset<Row> load(Map<String, String> ourOptions) {
    return reader()
        .options(read.isOurs() ? ourOptions : Map.of())
        .schema(read.input().schema())
        .load(read.path());
  }

  private List<?> aggregate(Dataset<Row> records, String... further) {
    return select(records, read.aggregates(further));
  }

  private static List<?> select(Dataset<Row> records, List<String> aggregates) {
    return onlyRow(records.selectExpr(aggregates.toArray(String[]::new)));
  }

  private static List<?> onlyRow(Dataset<Row> result) {
    return CollectionConverters.asJava(result.collectAsList().get(0).toSeq());
  }

  private String table() {
    return "orders_" + read.format();
  }

  /** A fresh directory for each run, so that none profits from the work of the one before. */
  private String newOutput() {
    return scratch.resolve(Integer.toString(outputs++)).toString();
  }

  @Override
  public void close() throws IOException {
    if (job == Job.TABLE || job == Job.PARQUET_FROM_CACHE) {
      spark.sql("DROP TABLE " + table());
    }
    FileUtils.deleteDirectory(scratch.toFile());
  }
}
