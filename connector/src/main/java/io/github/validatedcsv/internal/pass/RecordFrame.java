package io.github.validatedcsv.internal.pass;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.DeclaredColumn;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.ConstantVectors;
import io.github.validatedcsv.internal.spark.bridge.PassScan;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.spark.bridge.ShippedConfiguration;
import io.github.validatedcsv.internal.spark.bridge.Task;
import io.github.validatedcsv.metrics.SplitCounts;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A pass as a frame of records, so that Spark can group them by file. */
final class RecordFrame {
  /** The column that tells a record's file. It is a hash, as a URI would be most of a shuffle. */
  static final String FILE = "validatedcsv_file_number";

  private RecordFrame() {}

  static long numberOf(String uri) {
    return MurmurHash3.hash128x64(uri.getBytes(UTF_8))[0];
  }

  /**
   * The frame has the file's number, the declared and partition columns, the offset and the line.
   */
  static Dataset<Row> of(
      PassRunner runner,
      ReadPlan plan,
      List<Task> tasks,
      LineCounts lines,
      List<Consumer<SplitCounts>> sinks) {
    Contract contract = plan.contract();
    StructType columns = new StructType().add(FILE, DataTypes.LongType, false);
    for (DeclaredColumn column : contract.columns()) {
      columns = columns.add(column.name(), column.type());
    }
    columns =
        Schemas.struct(
                Stream.concat(
                    Stream.of(columns.fields()),
                    Stream.of(Schemas.shown(contract.partitions()).fields())))
            .add("_csv_offset", DataTypes.LongType)
            .add("_csv_line", DataTypes.LongType);
    ShippedConfiguration hadoopConf = runner.prepare();
    return PassScan.frame(
        runner.session(),
        columns,
        tasks,
        used -> {
          ReadPlan selecting = plan.select(Schemas.struct(Stream.of(used.fields()).skip(1)));
          return splits ->
              new Numbered(
                  new BatchReader(
                      selecting,
                      hadoopConf.get(),
                      splits,
                      lines.before(splits),
                      counts -> sinks.forEach(sink -> sink.accept(counts))));
        });
  }

  private record Numbered(BatchReader reader) implements PartitionReader<ColumnarBatch> {
    @Override
    public boolean next() throws IOException {
      return reader.next();
    }

    @Override
    public ColumnarBatch get() {
      ColumnarBatch batch = reader.get();
      ColumnVector[] vectors = new ColumnVector[batch.numCols() + 1];
      ColumnVector file =
          new ConstantVectors(reader.split(), batch.numRows())
              .number(numberOf(reader.split().uri()));
      Arrays.setAll(vectors, at -> at == 0 ? file : batch.column(at - 1));
      return new ColumnarBatch(vectors, batch.numRows());
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
