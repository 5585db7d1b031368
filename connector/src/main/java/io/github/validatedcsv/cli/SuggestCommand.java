package io.github.validatedcsv.cli;

import io.github.validatedcsv.ValidatedCsv;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.suggest.Suggestion;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a schema for the files. */
@Command(name = "suggest", description = "Suggests a schema, and shows the values that do not fit.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SuggestCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    DDL,
    CONTRACT
  }

  @Spec CommandSpec command;
  @Mixin Input input;

  @Option(
      names = "--format",
      description = "What to print: text (the default), json, ddl or contract.")
  Format format = Format.TEXT;

  private final Supplier<SparkSession> session;

  SuggestCommand(Supplier<SparkSession> session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Suggestion suggestion = ValidatedCsv.suggest(session.get(), input.options, input.paths);
    String printed =
        switch (format) {
          case TEXT -> suggestion.text();
          case JSON -> suggestion.json() + "\n";
          case CONTRACT -> suggestion.contract();
          case DDL -> Wording.escape(suggestion.ddl()) + "\n";
        };
    command.commandLine().getOut().print(printed);
    return Main.PASSED;
  }
}
