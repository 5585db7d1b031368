package io.github.validatedcsv.internal.spark.bridge;

import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;

/** The splits that one task reads, and the hosts that have their bytes. */
public record Task(List<Split> splits, List<String> hosts) implements InputPartition {
  @Override
  public String[] preferredLocations() {
    return hosts.toArray(String[]::new);
  }
}
