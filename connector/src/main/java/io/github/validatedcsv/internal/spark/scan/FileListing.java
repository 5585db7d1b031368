package io.github.validatedcsv.internal.spark.scan;

import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.csv.CSVFileFormat;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.execution.datasources.v2.csv.CSVTable;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.jdk.javaapi.OptionConverters;

/** Lists the files of a read, as Spark does for its own file sources. */
public record FileListing(PartitioningAwareFileIndex index) implements SourceFiles {

  /** Expands globs, discovers partitions and honours the log of a streaming file sink. */
  public static FileListing of(SparkSession session, ReadDefinition definition) {
    Locations.checkStoreIsApart(session, definition);
    FileListing files = new FileListing(lister(session, definition).fileIndex());
    files.refuseHiddenFiles(definition);
    return files;
  }

  /** The same for a table, which is empty until something has created its location. */
  public static FileListing ofTable(SparkSession session, ReadDefinition definition) {
    try {
      return of(session, definition);
    } catch (Exception failure) {
      if (failure instanceof AnalysisException analysis
          && "PATH_NOT_FOUND".equals(analysis.getCondition())) {
        return ofRoots(session, List.of(), Map.of());
      }
      throw failure;
    }
  }

  /** Lists directories as they are named, with no glob, partition discovery or cache. */
  public static FileListing ofRoots(
      SparkSession session, List<Path> roots, Map<String, String> options) {
    return new FileListing(
        new InMemoryFileIndex(
            session,
            ScalaInterop.seq(roots),
            ScalaInterop.scalaMap(options),
            Option.empty(),
            NoopCache$.MODULE$,
            Option.apply(PartitionSpec.emptySpec()),
            Option.empty()));
  }

  @Override
  public StructType partitionSchema() {
    return index.partitionSchema();
  }

  @Override
  public List<Path> roots() {
    return ScalaInterop.list(index.rootPaths());
  }

  @Override
  public List<ListedFile> select(List<Expression> partitionFilters) {
    List<ListedFile> files = new ArrayList<>();
    for (PartitionDirectory directory :
        ScalaInterop.list(
            index.listFiles(ScalaInterop.seq(partitionFilters), ScalaInterop.seq(List.of())))) {
      ScalaInterop.list(directory.files())
          .forEach(file -> files.add(new ListedFile(file.fileStatus(), directory.values())));
    }
    return files;
  }

  @Override
  public boolean isListed() {
    return true;
  }

  /** The files that a scan with no filter reads. */
  public List<FileStatus> dataFiles() {
    return select(List.of()).stream().map(ListedFile::status).toList();
  }

  /** Spark drops a hidden file even when it is asked for by name, and reports no rows. */
  private void refuseHiddenFiles(ReadDefinition definition) {
    List<String> patterns =
        definition.paths().stream()
            .map(path -> new Path(path).getName())
            .filter(Locations::isHidden)
            .toList();
    if (patterns.isEmpty()) {
      return;
    }
    Set<Path> listed = dataFiles().stream().map(FileStatus::getPath).collect(Collectors.toSet());
    Configuration hadoopConf = index.hadoopConf();
    for (Path root : roots()) {
      if (!listed.contains(root) && isNamedFile(root, patterns, hadoopConf)) {
        throw new IllegalArgumentException(
            "Spark hides the file "
                + Wording.quote(root.getName())
                + " in "
                + Wording.escape(root.getParent().toUri().getPath())
                + ", as it does every name that starts with _ or . or ends with ._COPYING_."
                + " Rename the file to read it.");
      }
    }
  }

  private static boolean isNamedFile(Path path, List<String> patterns, Configuration hadoopConf) {
    if (patterns.stream().noneMatch(pattern -> Locations.matches(pattern, path.getName()))) {
      return false;
    }
    try {
      FileStatus status = path.getFileSystem(hadoopConf).getFileStatus(path);
      return status.isFile() && status.getLen() > 0;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * A FileTable is the one entry to Spark's listing that has the same signature in all of 4.x. It
   * gives a partition column that is declared its declared type.
   */
  private static FileTable lister(SparkSession session, ReadDefinition definition) {
    return new CSVTable(
        ReadDefinition.FORMAT,
        session,
        new CaseInsensitiveStringMap(definition.sparkOptions()),
        ScalaInterop.seq(definition.paths()),
        OptionConverters.toScala(definition.schema().map(Schemas::shown)),
        CSVFileFormat.class);
  }
}
