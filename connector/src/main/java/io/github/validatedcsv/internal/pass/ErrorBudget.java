package io.github.validatedcsv.internal.pass;

import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.counts.CountsSink;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.spark.bridge.Task;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.metrics.SplitCounts;
import io.github.validatedcsv.plan.BudgetExceededException;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;

/** Judges maxBadRecords and maxBadRatio over the files of a query, before it delivers a row. */
public final class ErrorBudget {
  private static final int MAX_REMEMBERED_FILES = 200_000;
  private static final Map<SparkSession, Map<JudgedFile, FileVerdict>> REMEMBERED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** One version of a file, under one contract. */
  private record JudgedFile(String digest, String uri, long length, long modificationTime) {}

  private record FileVerdict(long valid, long bad, boolean complete) implements Serializable {
    FileVerdict plus(FileVerdict other) {
      return new FileVerdict(valid + other.valid, bad + other.bad, complete && other.complete);
    }
  }

  private ErrorBudget() {}

  /**
   * Validates those of the files that this session has not yet judged in their present state.
   *
   * @throws BudgetExceededException if all of them together are over the budget
   */
  public static void enforce(
      PassRunner runner, String name, List<ListedFile> files, Supplier<CountsSink> counts) {
    Contract contract = runner.plan().contract();
    // The pass also fills the store and the counts, so another store or name needs its own.
    String digest = contract.digest() + contract.options().quarantinePath() + name;
    Map<JudgedFile, FileVerdict> remembered =
        contract.rules().readsClock()
            ? new HashMap<>()
            : REMEMBERED.computeIfAbsent(
                runner.session(),
                key -> Collections.synchronizedMap(new LRUMap<>(MAX_REMEMBERED_FILES, 16)));
    Function<ListedFile, JudgedFile> keyOf =
        file ->
            new JudgedFile(
                digest + file.partitionValues(),
                file.uri(),
                file.status().getLen(),
                file.status().getModificationTime());
    // A file that is named twice is read twice, and so counts twice, but is validated once.
    Map<String, FileVerdict> verdicts = new HashMap<>();
    Map<String, ListedFile> unjudged = new LinkedHashMap<>();
    for (ListedFile file : files) {
      if (verdicts.computeIfAbsent(file.uri(), uri -> remembered.get(keyOf.apply(file))) == null) {
        unjudged.put(file.uri(), file);
      }
    }
    if (!unjudged.isEmpty()) {
      verdicts.putAll(validate(runner, List.copyOf(unjudged.values()), counts.get()));
    }
    FileVerdict total = new FileVerdict(0, 0, true);
    for (ListedFile file : files) {
      FileVerdict verdict = Objects.requireNonNull(verdicts.get(file.uri()));
      total = total.plus(verdict);
      if (verdict.complete()) {
        remembered.put(keyOf.apply(file), verdict);
      }
    }
    Optional<String> breach = breach(contract.options(), total.valid(), total.bad());
    if (breach.isPresent()) {
      throw new BudgetExceededException(
          (Wording.escape(name) + " has " + breach.get() + ", so no row was delivered.")
              + " The source validatedcsv-stats has the counts by file, column and reason.");
    }
  }

  private static Map<String, FileVerdict> validate(
      PassRunner runner, List<ListedFile> files, CountsSink counts) {
    ReadPlan plan = runner.plan().forCounting();
    List<Task> tasks = runner.tasks(files);
    List<FileVerdict[]> results =
        runner.collect(
            tasks, FileVerdict[].class, (splits, conf) -> validate(splits, plan, conf, counts));
    Map<String, FileVerdict> byFile = new HashMap<>();
    for (int task = 0; task < tasks.size(); task++) {
      List<Split> splits = tasks.get(task).splits();
      for (int split = 0; split < splits.size(); split++) {
        byFile.merge(splits.get(split).uri(), results.get(task)[split], FileVerdict::plus);
      }
    }
    return byFile;
  }

  private static FileVerdict[] validate(
      List<Split> splits, ReadPlan plan, Configuration hadoopConf, CountsSink counts)
      throws IOException {
    // The reader reports each split once, in order.
    List<FileVerdict> verdicts = new ArrayList<>();
    Consumer<SplitCounts> note =
        split -> verdicts.add(new FileVerdict(split.valid(), split.bad(), split.complete()));
    try (BatchReader reader =
        new BatchReader(plan, hadoopConf, splits, null, counts.andThen(note))) {
      while (reader.next()) {
        TaskContext.get().killTaskIfInterrupted();
      }
    }
    return verdicts.toArray(FileVerdict[]::new);
  }

  /** How these counts exceed the budget of {@code options}, if they do. */
  public static Optional<String> breach(ReadOptions options, long valid, long bad) {
    double ratio = bad == 0 ? 0 : (double) bad / (valid + bad);
    String limit;
    if (bad > options.maxBadRecords().orElse(Long.MAX_VALUE)) {
      limit = "maxBadRecords=" + options.maxBadRecords().getAsLong();
    } else if (ratio > options.maxBadRatio().orElse(1)) {
      limit =
          "maxBadRatio=" + BigDecimal.valueOf(options.maxBadRatio().getAsDouble()).toPlainString();
    } else {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "%s in %d (%.2f%%), more than %s allows",
            Wording.count(bad, "bad record"),
            valid + bad,
            100 * ratio,
            limit));
  }
}
