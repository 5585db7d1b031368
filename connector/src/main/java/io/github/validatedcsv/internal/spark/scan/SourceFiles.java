package io.github.validatedcsv.internal.spark.scan;

import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.types.StructType;

/** The files of a read, by partition. */
public interface SourceFiles {
  StructType partitionSchema();

  /** The paths at or below which the files lie. */
  List<Path> roots();

  /** The files of the partitions that pass these filters. */
  List<ListedFile> select(List<Expression> partitionFilters);

  /** The files that were found but are not read: in a subdirectory, or beside partitions. */
  default List<Path> passedOver() {
    return List.of();
  }

  /** All the files, as Spark keeps them. */
  PartitioningAwareFileIndex index();

  /** Whether all the files are listed already, so that asking for them costs nothing. */
  boolean isListed();
}
