package io.github.validatedcsv.internal.spark.bridge;

import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;

/** A file as it was listed, with the values of its partition columns. */
public record ListedFile(FileStatus status, InternalRow partitionValues) {
  public static ListedFile unpartitioned(FileStatus status) {
    return new ListedFile(status, InternalRow.empty());
  }

  /** The file as {@link Split#uri} spells it. */
  public String uri() {
    return SparkPath.fromFileStatus(status).urlEncoded();
  }
}
