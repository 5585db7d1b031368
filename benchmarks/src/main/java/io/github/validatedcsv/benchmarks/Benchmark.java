package io.github.validatedcsv.benchmarks;

import io.github.validatedcsv.benchmarks.Workload.Group;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;

/** The entry point. It exits with 1 if a row failed or its engines disagreed. */
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] arguments) throws Exception {
    Settings settings = new Settings();
    CommandLine commandLine = new CommandLine(settings).setCaseInsensitiveEnumValuesAllowed(true);
    List<Workload> selected;
    try {
      commandLine.parseArgs(arguments);
      selected = Workloads.select(settings);
    } catch (CommandLine.ParameterException | IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
      return;
    }
    if (settings.help) {
      commandLine.usage(System.out);
    } else if (settings.list) {
      Workloads.all(settings)
          .forEach(row -> System.out.println(name(row.group()) + "\t" + row.name()));
    } else {
      System.exit(run(selected, settings, arguments) ? 0 : 1);
    }
  }

  private static boolean run(List<Workload> selected, Settings settings, String[] arguments)
      throws Exception {
    boolean passed = true;
    for (Group group : Group.values()) {
      List<Workload> rows = selected.stream().filter(row -> row.group() == group).toList();
      if (rows.isEmpty()) {
        continue;
      }
      if (settings.inProcess || settings.onlyGroup == group) {
        passed &= measure(group, rows, settings);
      } else if (settings.onlyGroup == null) {
        passed &= fork(group, settings, arguments);
      }
    }
    return passed;
  }

  /** A JVM per group gives it its own heap, and figures that do not depend on the other groups. */
  private static boolean fork(Group group, Settings settings, String[] arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(settings.javaCommand(group.heap));
    command.addAll(List.of(Benchmark.class.getName(), "--only-group", group.name()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).inheritIO().start().waitFor() == 0;
  }

  private static boolean measure(Group group, List<Workload> rows, Settings settings)
      throws Exception {
    SparkSession.Builder builder = SparkSession.builder();
    settings.sparkConf().forEach(builder::config);
    try (SparkSession spark = builder.getOrCreate()) {
      System.out.printf(
          Locale.ROOT,
          "%n%s: Java %s %s the Vector API, Spark %s, %d threads, %d MiB heap%n%n",
          name(group),
          Runtime.version(),
          ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent() ? "with" : "without",
          spark.version(),
          settings.threads,
          Runtime.getRuntime().maxMemory() >> 20);
      Runner runner = new Runner(spark, settings);
      if (group != Group.FIRST) {
        runner.warmUpSpark();
      }
      ResultTable table = new ResultTable(System.out);
      boolean passed = true;
      for (Workload row : rows) {
        try {
          table.add(runner.measure(row));
        } catch (Exception e) {
          table.addFailure(row);
          System.err.println(row.name() + ": " + ExceptionUtils.getStackTrace(e));
          passed = false;
        }
      }
      table.finish();
      return passed;
    }
  }

  private static String name(Group group) {
    return group.name().toLowerCase(Locale.ROOT);
  }
}
