package io.github.validatedcsv.internal.spark.bridge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.PartitionedFileUtil;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import scala.collection.immutable.Seq;

/** Cuts files into splits and packs those into tasks, within Spark's size settings. */
public final class TaskPlanner {
  private TaskPlanner() {}

  public static List<Task> plan(
      SparkSession session, List<ListedFile> files, Predicate<Path> splittable) {
    FileStatus[] statuses = files.stream().map(ListedFile::status).toArray(FileStatus[]::new);
    PartitionDirectory all = PartitionDirectory.apply(InternalRow.empty(), statuses);
    long limit = Math.max(FilePartition.maxSplitBytes(session, ScalaInterop.seq(List.of(all))), 1);
    long taskBytes = balancedTaskBytes(session, statuses, limit);
    List<PartitionedFile> splits = new ArrayList<>();
    for (ListedFile file : files) {
      FileStatus status = file.status();
      long pieces = divideUp(status.getLen(), taskBytes);
      splits.addAll(
          ScalaInterop.list(
              PartitionedFileUtil.splitFiles(
                  new FileStatusWithMetadata(status, FileStatusWithMetadata.apply$default$2()),
                  status.getPath(),
                  pieces > 1 && splittable.test(status.getPath()),
                  divideUp(status.getLen(), Math.max(pieces, 1)),
                  file.partitionValues())));
    }
    // The longest go first, so that no core is left alone with one at the end.
    splits.sort(Comparator.comparingLong(PartitionedFile::length).reversed());
    Seq<FilePartition> tasks =
        FilePartition.getFilePartitions(session, ScalaInterop.seq(splits), taskBytes);
    return ScalaInterop.list(tasks).stream().map(TaskPlanner::task).toList();
  }

  private static Task task(FilePartition files) {
    return new Task(
        Stream.of(files.files()).map(Split::new).toList(), List.of(files.preferredLocations()));
  }

  /** Shrinks tasks until they fill whole rounds: three tasks on two cores take as long as four. */
  private static long balancedTaskBytes(SparkSession session, FileStatus[] files, long limit) {
    long openCost = session.sessionState().conf().filesOpenCostInBytes();
    long total = Stream.of(files).mapToLong(file -> file.getLen() + openCost).sum();
    long cores = session.sparkContext().defaultParallelism();
    long tasks = divideUp(total, limit);
    if (limit < session.sessionState().conf().filesMaxPartitionBytes() || tasks <= cores) {
      return limit;
    }
    return divideUp(total, divideUp(tasks, cores) * cores);
  }

  private static long divideUp(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}
