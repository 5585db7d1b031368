package io.github.validatedcsv.internal.spark.table;

import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.spark.scan.Locations;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.execution.command.AlterTableAddPartitionCommand;
import org.apache.spark.sql.execution.command.AlterTableSetPropertiesCommand;
import org.apache.spark.sql.internal.SessionState;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;

/**
 * The partitions of a table: those that the catalog has, and the {@code column=value} directories
 * that no one has registered yet. Directories that a query's filters rule out are not opened.
 */
public final class PartitionDirectories {
  /** With a directory's path, a property that keeps a dropped partition from being found again. */
  private static final String DROPPED = "validatedcsv.dropped.";

  /** A partition's values as text, and where its files are. */
  record Partition(Map<String, String> values, Path path) {}

  private final SparkSession session;
  private final CatalogTable table;
  private final StructType columns;
  private final Configuration hadoopConf;
  private final Path root;

  public PartitionDirectories(SparkSession session, CatalogTable table) {
    this.session = session;
    this.table = table;
    columns = Schemas.shown(table.partitionSchema());
    hadoopConf = session.sessionState().newHadoopConfWithOptions(table.storage().properties());
    root = qualified(table.location());
  }

  Path root() {
    return root;
  }

  /** Whether the location is neither a pattern nor the output of a stream, which logs its files. */
  boolean isPlainDirectory() {
    return exists(root)
        ? !exists(new Path(root, "_spark_metadata"))
        : !SparkHadoopUtil.get().isGlobPath(root) || !registered(List.of()).isEmpty();
  }

  private boolean exists(Path path) {
    try {
      return path.getFileSystem(hadoopConf).exists(path);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The partitions that pass the filters. A table {@code USING csv} has only registered ones. */
  List<Partition> select(List<Expression> filters) {
    List<Partition> selected = new ArrayList<>(registered(filters));
    if (Tables.isOurs(table) || !isTracked()) {
      selected.addAll(unregistered(filters, selected));
    }
    return selected;
  }

  /** Tells the catalog of every directory, for a statement that acts on those it knows. */
  public void register() {
    var found =
        unregistered(List.of(), registered(List.of())).stream()
            .map(
                it ->
                    new Tuple2<>(ScalaInterop.scalaMap(it.values()), Option.apply("" + it.path())))
            .toList();
    if (isTracked() && !found.isEmpty()) {
      new AlterTableAddPartitionCommand(table.identifier(), ScalaInterop.seq(found), true)
          .run(session);
    }
  }

  /** Runs Spark's DROP PARTITION, and notes the directories that it leaves behind. */
  public void drop(Runnable statement) {
    register();
    Set<Partition> dropped = new HashSet<>(registered(List.of()));
    statement.run();
    registered(List.of()).forEach(dropped::remove);
    Set<Object> traces = new HashSet<>();
    dropped.forEach(partition -> Collections.addAll(traces, partition.values(), partition.path()));
    Map<String, String> marks = new HashMap<>();
    for (Partition left : unregistered(List.of(), List.of())) {
      if (traces.contains(left.values()) || traces.contains(left.path())) {
        marks.put(droppedKey(left), "true");
      }
    }
    if (!marks.isEmpty()) {
      new AlterTableSetPropertiesCommand(table.identifier(), ScalaInterop.scalaMap(marks), false)
          .run(session);
    }
  }

  private String droppedKey(Partition partition) {
    return DROPPED + root.toUri().relativize(partition.path().toUri()).getPath();
  }

  private boolean isTracked() {
    return table.tracksPartitionsInCatalog()
        && session.sessionState().conf().manageFilesourcePartitions();
  }

  private List<Partition> registered(List<Expression> filters) {
    if (!isTracked()) {
      return List.of();
    }
    SessionState state = session.sessionState();
    return ScalaInterop.list(
            ExternalCatalogUtils.listPartitionsByFilter(
                state.conf(), state.catalog(), table, ScalaInterop.seq(filters)))
        .stream()
        .map(
            it ->
                new Partition(
                    Map.copyOf(ScalaInterop.javaMap(it.spec())), qualified(it.location())))
        .toList();
  }

  private List<Partition> unregistered(List<Expression> filters, List<Partition> known) {
    List<Partition> found = new ArrayList<>();
    try {
      walk(new Partition(Map.of(), root), filters, found);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    found.removeAll(Set.copyOf(known));
    found.removeIf(partition -> table.properties().contains(droppedKey(partition)));
    if (!found.isEmpty()) {
      // A partition that was moved or renamed speaks for both its values and its directory, unless
      // its files are gone: Spark's in-memory catalog loses track of them when a table is renamed.
      Map<Object, Path> taken = new HashMap<>();
      for (Partition partition : registered(List.of())) {
        taken.put(partition.values(), partition.path());
        taken.put(partition.path(), partition.path());
      }
      found.removeIf(
          it ->
              taken.containsKey(it.path())
                  || (taken.containsKey(it.values())
                      && exists(taken.getOrDefault(it.values(), root))));
    }
    return found;
  }

  private void walk(Partition parent, List<Expression> filters, List<Partition> found)
      throws IOException {
    FileStatus[] entries;
    try {
      entries = root.getFileSystem(hadoopConf).listStatus(parent.path());
    } catch (FileNotFoundException absent) {
      return;
    }
    boolean descended = false;
    boolean hasData = false;
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      int equals = name.indexOf('=');
      if (entry.isDirectory() && equals > 0 && !name.startsWith(".")) {
        descended = true;
        Map<String, String> values = new HashMap<>(parent.values());
        String column = ExternalCatalogUtils.unescapePathName(name.substring(0, equals));
        String value = ExternalCatalogUtils.unescapePathName(name.substring(equals + 1));
        Stream.of(columns.fieldNames())
            .filter(column::equalsIgnoreCase)
            .forEach(it -> values.put(it, value));
        Partition child = new Partition(values, entry.getPath());
        if (!passes(child, filters)) {
          continue;
        }
        if (values.size() == columns.size()) {
          found.add(child);
        } else {
          walk(child, filters, found);
        }
      }
      hasData |= entry.isFile() && entry.getLen() > 0 && !Locations.isHidden(name);
    }
    if (hasData && !descended && registered(List.of()).isEmpty()) {
      throw new IllegalStateException(
          (table.identifier()
                  + " should be partitioned by "
                  + Wording.list(List.of(columns.fieldNames())))
              + (", but has files in " + Wording.escape(parent.path().toUri().getPath())));
    }
  }

  /** Applies those of the filters whose columns all have a value at this depth. */
  private boolean passes(Partition partition, List<Expression> filters) {
    for (Expression filter : filters) {
      if (filter.references().forall(column -> partition.values().containsKey(column.name()))) {
        Expression bound =
            filter.transformUp(
                ScalaInterop.total(
                    part ->
                        part instanceof Attribute column ? value(partition, column.name()) : part));
        if (!Boolean.TRUE.equals(bound.eval(InternalRow.empty()))) {
          return false;
        }
      }
    }
    return true;
  }

  InternalRow row(Partition partition) {
    return new GenericInternalRow(
        Stream.of(columns.fieldNames())
            .map(column -> value(partition, column).eval(InternalRow.empty()))
            .toArray());
  }

  private Expression value(Partition partition, String column) {
    String text = partition.values().get(column);
    boolean isNull = ExternalCatalogUtils.DEFAULT_PARTITION_NAME().equals(text);
    String zone =
        new CaseInsensitiveMap<String>(table.storage().properties())
            .get("timeZone")
            .getOrElse(session.sessionState().conf()::sessionLocalTimeZone);
    return new Cast(
        Literal.create(isNull ? null : text, DataTypes.StringType),
        columns.apply(column).dataType(),
        Option.apply(zone));
  }

  private Path qualified(URI location) {
    return Locations.qualified(new Path(location).toString(), hadoopConf);
  }
}
