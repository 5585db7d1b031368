package io.github.validatedcsv.cli;

import io.github.validatedcsv.internal.spark.diff.Differences;
import io.github.validatedcsv.internal.spark.diff.ReaderDiff;
import io.github.validatedcsv.internal.spark.scan.ReadDefinition;
import io.github.validatedcsv.internal.wording.Display;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints where Spark's own reader and this one differ. */
@Command(name = "diff", description = "Lists where Spark's own CSV reader gives other results.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DiffCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON
  }

  @Spec CommandSpec command;

  @Mixin Columns columns;

  @Mixin Input input;

  @Option(names = "--format", description = "What to print: text (the default) or json.")
  Format format = Format.TEXT;

  private final Supplier<SparkSession> session;

  DiffCommand(Supplier<SparkSession> session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Differences found =
        ReaderDiff.run(
            session.get(),
            ReadDefinition.withPaths(columns.options(input), input.paths),
            columns.declared());
    command
        .commandLine()
        .getOut()
        .print(format == Format.JSON ? Display.json(found) + "\n" : found.text());
    return found.totals().isEmpty() ? Main.PASSED : Main.FAILED;
  }
}
