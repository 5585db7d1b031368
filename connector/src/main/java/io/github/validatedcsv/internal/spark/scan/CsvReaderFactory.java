package io.github.validatedcsv.internal.spark.scan;

import io.github.validatedcsv.internal.counts.CountsSink;
import io.github.validatedcsv.internal.pass.LineCounts;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.PassScan;
import io.github.validatedcsv.internal.spark.bridge.ShippedConfiguration;
import io.github.validatedcsv.internal.spark.bridge.Split;
import java.util.List;

/** What a scan ships to its tasks. */
public record CsvReaderFactory(
    ReadPlan plan, ShippedConfiguration hadoopConf, LineCounts lines, CountsSink counts)
    implements PassScan.Readers {
  @Override
  public BatchReader open(List<Split> splits) {
    return new BatchReader(plan, hadoopConf.get(), splits, lines.before(splits), counts);
  }
}
