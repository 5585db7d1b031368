package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.spark.bridge.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/** One pass that profiles every column. */
record ProfileJob(
    List<String> columns,
    List<List<Candidate>> candidates,
    ReadOptions options,
    boolean semicolonFile,
    boolean sampling)
    implements MapPartitionsFunction<Row, byte[]> {

  List<Profile> run(Dataset<Row> strings) {
    byte[] nothing = encode(profilers());
    JavaRDD<byte[]> parts = strings.mapPartitions(this, Encoders.BINARY()).javaRDD();
    return List.of(Bytes.to(Profile[].class, parts.fold(nothing, ProfileJob::merge)));
  }

  @Override
  public Iterator<byte[]> call(Iterator<Row> rows) {
    List<ColumnProfiler> profilers = profilers();
    while (rows.hasNext()) {
      Row row = rows.next();
      for (int column = 0; column < profilers.size(); column++) {
        profilers.get(column).add(row.getString(column));
      }
    }
    return List.of(encode(profilers)).iterator();
  }

  private List<ColumnProfiler> profilers() {
    List<ColumnProfiler> profilers = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      String column = columns.get(index);
      profilers.add(
          new ColumnProfiler(
              candidates.get(index).stream()
                  .map(candidate -> candidate.newTest(column, options, semicolonFile))
                  .toList(),
              sampling));
    }
    return profilers;
  }

  private static byte[] merge(byte[] left, byte[] right) {
    Profile[] sums = Bytes.to(Profile[].class, left);
    Profile[] others = Bytes.to(Profile[].class, right);
    Arrays.setAll(sums, column -> sums[column].plus(others[column]));
    return Bytes.of(sums);
  }

  private static byte[] encode(List<ColumnProfiler> profilers) {
    return Bytes.of(profilers.stream().map(ColumnProfiler::profile).toArray(Profile[]::new));
  }
}
