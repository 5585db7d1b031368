package io.github.validatedcsv.cli;

import io.github.validatedcsv.ValidatedCsv;
import io.github.validatedcsv.internal.input.Origin;
import io.github.validatedcsv.internal.report.Findings;
import io.github.validatedcsv.internal.report.HtmlReport;
import io.github.validatedcsv.internal.report.TextReport;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.spark.scan.ReadDefinition;
import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.metrics.FileStats;
import io.github.validatedcsv.metrics.ReadStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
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
  private static final List<String> VERDICTS = List.of("valid", "not valid", "could not run");

  enum Format {
    TEXT,
    JSON,
    HTML
  }

  @Spec CommandSpec command;

  @Option(
      names = {"-s", "--schema"},
      paramLabel = "DDL",
      description = "The columns, such as 'id INT NOT NULL, name VARCHAR(40)'.")
  @Nullable String schema;

  @Option(
      names = {"-c", "--contract"},
      paramLabel = "FILE",
      description = "A contract with the columns, options and rules.")
  @Nullable String contract;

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

  private final Supplier<SparkSession> session;

  CheckCommand(Supplier<SparkSession> session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (schema == null
        && givenOptions().keySet().stream().noneMatch("contract"::equalsIgnoreCase)) {
      throw new ParameterException(
          command.commandLine(), "Give the columns with --schema or --contract");
    }
    Dataset<Row> records = null;
    List<String> complaints;
    int code;
    try {
      records = load();
      // Readying the scan judges its budget, which is the one pass needed. No row is asked for.
      records.javaRDD();
      complaints = absentData(ValidatedCsv.stats(records));
      code = complaints.isEmpty() ? Main.VALID : Main.NOT_VALID;
    } catch (Exception failure) { // Scala throws checked exceptions undeclared.
      complaints = Main.explain(failure);
      code = Main.codeOf(failure);
    }
    complaints.forEach(command.commandLine().getErr()::println);
    // Whatever happened is published, so that an earlier run's page cannot pass for this one's.
    ReadStats stats =
        records == null ? new ReadStats("", List.of(), false) : ValidatedCsv.stats(records);
    publish(Findings.of(stats, VERDICTS.get(code), complaints));
    return code;
  }

  /** Spark's own tasks write empty files when they have no rows. Any other is a failed transfer. */
  private static List<String> absentData(ReadStats stats) {
    List<String> empty =
        stats.files().stream()
            .filter(FileStats::empty)
            .map(file -> StringUtils.substringAfterLast(file.file(), '/'))
            .filter(name -> Origin.of(name) == Origin.UNKNOWN)
            .toList();
    if (stats.files().isEmpty()) {
      return List.of("There is no file to check.");
    }
    return empty.isEmpty()
        ? List.of()
        : List.of("These files have no bytes: " + Wording.list(empty));
  }

  private Dataset<Row> load() {
    // DataFrameReader refuses CHAR and VARCHAR as types, but passes them on as metadata.
    StructType columns = schema == null ? null : Schemas.withStrings(StructType.fromDDL(schema));
    SparkSession spark = session.get();
    Map<String, String> options = givenOptions();
    if (!ReadDefinition.of(spark, options, columns).options().hasBudget()) {
      options.put("maxBadRecords", "0");
    }
    return spark
        .read()
        .format("validatedcsv")
        .options(options)
        .schema(columns)
        .load(input.paths.toArray(String[]::new));
  }

  private Map<String, String> givenOptions() {
    Map<String, String> given = new LinkedHashMap<>(input.options);
    rules.forEach((name, rule) -> given.put("rule." + name, rule));
    if (contract != null) {
      given.put("contract", contract);
    }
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
