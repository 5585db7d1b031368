package io.github.validatedcsv.internal.spark.extension;

import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.internal.spark.write.StagedOverwrite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.WriteFiles;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Seq;

/**
 * Plans the commands that read through the connector or act on its tables. Spark carries out each
 * of them; this adds checks before it, and leaves every other plan alone.
 */
final class PlanCommands extends SparkStrategy {
  private static final TreeNodeTag<Boolean> SEEN = new TreeNodeTag<>("validatedcsv.seen");

  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    return ScalaInterop.seq(plan instanceof Command ? plan(plan).stream().toList() : List.of());
  }

  private Optional<SparkPlan> plan(LogicalPlan command) {
    if (command.getTagValue(SEEN).isDefined()) {
      return Optional.empty();
    }
    SparkSession session = SparkSession.active();
    Writes writes = new Writes(session);
    TableCommands tables = new TableCommands(session);
    LogicalPlan completed = tables.complete(writes.complete(command));
    List<Consumer<Runnable>> guards = new ArrayList<>(writes.guards(completed));
    tables.guard(completed).ifPresent(guards::add);
    // Our writes always differ, as they are given their options.
    if (guards.isEmpty() && completed.equals(command)) {
      return Optional.empty();
    }
    completed.copyTagsFrom(command);
    completed.setTagValue(SEEN, true);
    SparkPlan planned =
        completed instanceof InsertIntoHadoopFsRelationCommand write && Writes.needsStaging(write)
            ? staged(session, write)
            : planLater(completed);
    for (int index = guards.size() - 1; index >= 0; index--) {
      planned = guarded(planned, command, guards.get(index));
    }
    return Optional.of(planned);
  }

  /** Without its WriteFiles node a write sorts its own rows, and may have an adaptive child. */
  private SparkPlan staged(SparkSession session, InsertIntoHadoopFsRelationCommand write) {
    LogicalPlan query = write.query() instanceof WriteFiles files ? files.child() : write.query();
    Function<SparkPlan, List<InternalRow>> action =
        rows -> {
          StagedOverwrite.run(session, write, rows);
          return List.of();
        };
    return new CommandExec(
        planLater(query),
        new CommandExec.Step("StagedOverwrite", write.output(), write.metrics(), action));
  }

  private static SparkPlan guarded(
      SparkPlan planned, LogicalPlan command, Consumer<Runnable> guard) {
    Function<SparkPlan, List<InternalRow>> action =
        child -> {
          List<InternalRow> rows = new ArrayList<>();
          guard.accept(() -> Collections.addAll(rows, child.executeCollect()));
          return rows;
        };
    return new CommandExec(
        planned,
        new CommandExec.Step("ValidatedCsvGuard", command.output(), Map$.MODULE$.empty(), action));
  }
}
