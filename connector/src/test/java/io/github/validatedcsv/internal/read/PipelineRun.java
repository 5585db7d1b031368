package io.github.validatedcsv.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.error.FaultCode;
import io.github.validatedcsv.internal.contract.ConnectorColumn;
import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.read.ReferenceReader.Result;
import io.github.validatedcsv.internal.read.ReferenceReader.Row;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.metrics.SplitCounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Runs the pipeline over a file of string columns, with no Spark session. */
final class PipelineRun {
  private static final Configuration HADOOP = new Configuration();

  private PipelineRun() {}

  static Result read(Path file, int width, Map<String, String> options, long splitSize)
      throws IOException {
    StructType schema = new StructType();
    for (int column = 0; column < width; column++) {
      schema = schema.add("c" + column, DataTypes.StringType);
    }
    for (String name : List.of("_csv_offset", "_csv_line")) {
      schema = schema.add(name, DataTypes.LongType);
    }
    schema =
        schema
            .add("_corrupt_bytes", DataTypes.BinaryType)
            .add("_corrupt_errors", ConnectorColumn.ERRORS.type);
    ReadPlan plan =
        ReadPlan.of(
            Contract.of(null, ReadOptions.parse(options, Map.of()), schema, new StructType()));
    List<Row> rows = new ArrayList<>();
    List<SplitCounts> counts = new ArrayList<>();
    try (BatchReader reader =
        new BatchReader(plan, HADOOP, splits(file, splitSize), null, counts::add)) {
      while (reader.next()) {
        reader.get().rowIterator().forEachRemaining(row -> rows.add(row(row, width)));
      }
    }
    assertThat(counts.stream().mapToLong(it -> it.valid() + it.bad()).sum()).isEqualTo(rows.size());
    return new Result(
        rows,
        counts.stream().mapToLong(SplitCounts::skipped).sum(),
        counts.stream().mapToLong(SplitCounts::lines).sum());
  }

  private static Row row(InternalRow row, int width) {
    long offset = row.getLong(width);
    long line = row.getLong(width + 1);
    Set<FaultCode> codes = EnumSet.noneOf(FaultCode.class);
    if (row.isNullAt(width + 3)) {
      List<String> values = new ArrayList<>();
      for (int column = 0; column < width; column++) {
        values.add(
            row.isNullAt(column)
                ? null
                : new String(row.getUTF8String(column).getBytes(), ISO_8859_1));
      }
      return new Row(offset, line, null, values, codes);
    }
    var errors = row.getArray(width + 3);
    for (int error = 0; error < errors.numElements(); error++) {
      codes.add(FaultCode.valueOf(errors.getStruct(error, 4).getString(0)));
    }
    boolean cut = codes.contains(FaultCode.RECORD_TOO_LARGE);
    return new Row(
        offset, line, cut ? null : new String(row.getBinary(width + 2), ISO_8859_1), null, codes);
  }

  private static List<Split> splits(Path file, long splitSize) throws IOException {
    long length = Files.size(file);
    long modified = Files.getLastModifiedTime(file).toMillis();
    FileStatus status =
        new FileStatus(length, false, 1, 0, modified, new org.apache.hadoop.fs.Path(file.toUri()));
    List<Split> splits = new ArrayList<>();
    for (long start = 0; start < length; start += splitSize) {
      splits.add(Split.of(status, start, Math.min(splitSize, length - start)));
    }
    return splits;
  }
}
