package io.github.validatedcsv.internal.spark.scan;

import io.github.validatedcsv.internal.counts.CountsSink;
import io.github.validatedcsv.internal.pass.LineCounts;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.ShippedConfiguration;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.spark.bridge.Task;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** What a scan ships to its tasks. */
public record CsvReaderFactory(
    ReadPlan plan, ShippedConfiguration hadoopConf, LineCounts lines, CountsSink counts)
    implements PartitionReaderFactory {

  @Override
  public boolean supportColumnarReads(InputPartition task) {
    return true;
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
    return open(((Task) task).splits());
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition task) {
    throw new UnsupportedOperationException("validatedcsv is read in columnar batches");
  }

  public BatchReader open(List<Split> splits) {
    return new BatchReader(plan, hadoopConf.get(), splits, lines.before(splits), counts);
  }
}
