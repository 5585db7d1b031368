package io.github.validatedcsv.benchmarks;

import org.jspecify.annotations.Nullable;

/**
 * One row of the result table.
 *
 * @param scale the input's size as a multiple of the group's
 * @param baseline a workload of our reader to time in turn with this one, to show the extra cost
 */
record Workload(
    String name, Group group, Input input, Job job, double scale, @Nullable Workload baseline) {

  /** Workloads that share a table, a default input size and a heap size. */
  enum Group {
    LOAD(400, "4g"),
    VALIDATE(400, "4g"),
    TUNED(400, "4g"),
    FIRST(400, "4g"),
    FEATURES(400, "4g"),
    /** What the built-in reader cannot do, timed beside our own plain load. */
    EXTRAS(400, "4g"),
    WIDE(100, "4g"),
    GROWTH(400, "600m");

    final int megabytes;
    final String heap;

    Group(int megabytes, String heap) {
      this.megabytes = megabytes;
      this.heap = heap;
    }
  }

  Workload(String name, Group group, Input input, Job job) {
    this(name, group, input, job, 1, null);
  }

  Workload scaled(double changed) {
    return new Workload(name, group, input, job, changed, baseline);
  }

  /** Sets the baseline to a plain load of the given input. */
  Workload against(Input plain) {
    return against(new Workload("load-" + plain.name(), group, plain, Job.LOAD));
  }

  Workload against(Workload other) {
    return new Workload(name, group, input, job, scale, other);
  }

  boolean runsOn(Engine engine) {
    return switch (engine) {
      case VALIDATEDCSV -> true;
      case BUILTIN -> group != Group.GROWTH && group != Group.EXTRAS && job != Job.COMMAND_LINE;
      case POLARS -> group == Group.LOAD;
      case DUCKDB -> input.duckDbOptions() != null && (job == Job.LOAD || job == Job.VALIDATE);
    };
  }
}
