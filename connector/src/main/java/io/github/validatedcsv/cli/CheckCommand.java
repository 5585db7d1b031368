package io.github.validatedcsv.cli;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.rejects.RejectsExport;
import io.github.validatedcsv.internal.report.Findings;
import io.github.validatedcsv.internal.report.HtmlReport;
import io.github.validatedcsv.internal.report.TextReport;
import io.github.validatedcsv.internal.spark.scan.ReadDefinition;
import io.github.validatedcsv.internal.spark.scan.ResolvedRead;
import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.metrics.ReadStats;
import io.github.validatedcsv.plan.GateFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Reads the files once and prints the report. */
@Command(name = "check", description = "Checks every record and prints a report.")
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli sets the fields.
final class CheckCommand implements Callable<Integer> {
  /** By exit code. */
  private static final List<String> VERDICTS = List.of("passed", "failed", "could not run");

  enum Format {
    TEXT,
    JSON,
    HTML
  }

  @Spec CommandSpec command;

  @Mixin Columns columns;

  @Option(
      names = {"-r", "--rule"},
      paramLabel = "NAME=SQL",
      description = "A rule, such as 'positive=qty > 0'. May be repeated.")
  Map<String, String> rules = new LinkedHashMap<>();

  @Mixin Input input;

  @Option(names = "--max-bad-records", paramLabel = "N", description = "Allow so many bad records.")
  @Nullable String maxBadRecords;

  @Option(names = "--max-bad-ratio", paramLabel = "R", description = "Allow this share, 0 to 1.")
  @Nullable String maxBadRatio;

  @Option(names = "--format", description = "What to print: text (the default), json or html.")
  Format format = Format.TEXT;

  @Option(names = "--html", paramLabel = "FILE", description = "Also save the report as a page.")
  @Nullable Path page;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "Also save the bad records, for their sender.")
  @Nullable Path rejects;

  private final Supplier<SparkSession> session;

  /** Holds the bad records for that file if the read has no store of its own. */
  private @Nullable Path temporaryStore;

  CheckCommand(Supplier<SparkSession> session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (columns.schema == null && !givenOptions().containsKey("contract")) {
      throw new ParameterException(
          command.commandLine(), "Give the columns with --schema or --contract");
    }
    try {
      return check();
    } finally {
      if (temporaryStore != null) {
        FileUtils.deleteDirectory(temporaryStore.toFile());
      }
    }
  }

  private int check() throws IOException {
    ReadStats stats = new ReadStats("", List.of(), false);
    List<String> complaints = List.of();
    int code = Main.PASSED;
    String store = null;
    try {
      Map<String, String> options = options();
      store = options.get("quarantinePath");
      ResolvedRead read =
          ResolvedRead.ofPaths(
              session.get(),
              ReadDefinition.of(
                  session.get(),
                  ReadDefinition.withPaths(options, input.paths),
                  columns.declared()));
      try {
        read.passGate();
      } finally {
        stats = read.stats();
      }
      if (stats.files().isEmpty()) {
        throw new GateFailedException("There is no file to check.");
      }
    } catch (Exception failure) { // Scala throws checked exceptions undeclared.
      complaints =
          Main.explain(failure).stream()
              .map(line -> line.replaceFirst(", so no row was delivered\\..*", "."))
              .toList();
      code = Main.codeOf(failure);
    }
    complaints.forEach(command.commandLine().getErr()::println);
    // Whatever happened is published, so that an earlier run's files cannot pass for this one's.
    publish(
        Findings.ofCheck(
            stats,
            VERDICTS.get(code),
            code == Main.FAILED ? complaints.subList(0, 1) : complaints));
    if (rejects != null) {
      Files.writeString(
          rejects,
          code == Main.COULD_NOT_RUN || store == null
              ? ""
              : RejectsExport.of(session.get(), store, stats).csv());
    }
    return code;
  }

  /** Every file gets a verdict, and with no limit one bad record is too many. */
  private Map<String, String> options() throws IOException {
    Map<String, String> options = givenOptions();
    ReadOptions read = ReadDefinition.of(session.get(), options, columns.declared()).options();
    options.put("onBadFile", "fail");
    if (!read.limitsBadRecords()) {
      options.put("maxBadRecordsPerFile", "0");
    }
    read.quarantinePath().ifPresent(store -> options.put("quarantinePath", store));
    if (rejects != null && read.quarantinePath().isEmpty()) {
      if (!session.get().sparkContext().isLocal()) {
        throw new IllegalArgumentException(
            "On a cluster, --rejects needs a quarantinePath that the executors can write.");
      }
      temporaryStore = Files.createTempDirectory("validatedcsv-rejects");
      options.put("quarantinePath", temporaryStore.toUri().toString());
    }
    return options;
  }

  private Map<String, String> givenOptions() {
    Map<String, String> given = columns.options(input);
    rules.forEach((name, rule) -> given.put("rule." + name, rule));

    if (maxBadRecords != null) {
      given.put("maxBadRecords", maxBadRecords);
    }
    if (maxBadRatio != null) {
      given.put("maxBadRatio", maxBadRatio);
    }
    return given;
  }

  private void publish(Findings findings) throws IOException {
    String printed =
        switch (format) {
          case TEXT -> TextReport.render(findings);
          case JSON -> Display.json(findings) + "\n";
          case HTML -> HtmlReport.render(findings);
        };
    command.commandLine().getOut().append(printed).flush();
    if (page != null) {
      try {
        Files.writeString(page, HtmlReport.render(findings));
      } catch (IOException e) {
        throw new IOException("Cannot write the page: " + e, e);
      }
    }
  }
}
