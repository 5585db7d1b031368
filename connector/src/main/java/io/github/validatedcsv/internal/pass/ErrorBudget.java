package io.github.validatedcsv.internal.pass;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.counts.CountsSink;
import io.github.validatedcsv.internal.counts.Listing;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.FileFailures;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import io.github.validatedcsv.internal.spark.bridge.SparkErrors;
import io.github.validatedcsv.internal.spark.bridge.Split;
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
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Judges maxBadRecords and maxBadRatio over the files of a query, before it delivers a row. */
public final class ErrorBudget {
  private static final int MAX_REMEMBERED_FILES = 200_000;
  private static final Map<SparkSession, Map<Object, FileVerdict>> REMEMBERED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * What a pass found in one file.
   *
   * @param bad the bad records, and every further line of those that stray quotes may have joined
   * @param failure why it is there, but could not be read to its end
   * @param settled false if it was not read whole, as it may be next time
   */
  private record FileVerdict(
      String listed, String file, long valid, long bad, @Nullable String failure, boolean settled)
      implements Serializable {
    static FileVerdict of(SplitCounts split) {
      boolean damaged =
          split.failure() != null && !split.failure().startsWith("FileNotFoundException");
      return new FileVerdict(
          split.listedFile(),
          split.file(),
          split.valid(),
          split.bad() + split.linesInDoubt(),
          damaged ? split.failure() : null,
          split.complete());
    }

    FileVerdict plus(FileVerdict other) {
      FileVerdict worse = failure == null ? other : this;
      return new FileVerdict(
          listed,
          worse.file,
          valid + other.valid,
          bad + other.bad,
          worse.failure,
          settled && other.settled);
    }
  }

  private ErrorBudget() {}

  /**
   * Validates those of the files that this session has not yet judged in their present state.
   *
   * @return the most bad records that the budget allows in these files
   * @throws BudgetExceededException if all of them together are over the budget
   */
  public static long enforce(
      PassRunner runner, String name, List<ListedFile> files, Supplier<CountsSink> counts) {
    Contract contract = runner.plan().contract();
    // The pass also fills the store and the counts, so another store or name needs its own.
    String digest = contract.digest() + contract.options().quarantinePath() + name;
    Map<Object, FileVerdict> remembered =
        contract.rules().readsClock()
            ? new HashMap<>()
            : REMEMBERED.computeIfAbsent(
                runner.session(),
                key -> Collections.synchronizedMap(new LRUMap<>(MAX_REMEMBERED_FILES, 16)));
    Function<ListedFile, Object> keyOf =
        file -> List.of(digest + file.partitionValues(), file.uri(), Listing.Version.of(file));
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
    FileVerdict total = new FileVerdict("", "", 0, 0, null, true);
    for (ListedFile file : files) {
      FileVerdict verdict = Objects.requireNonNull(verdicts.get(file.uri()));
      total = total.plus(verdict);
      if (verdict.settled()) {
        remembered.put(keyOf.apply(file), verdict);
      }
    }
    String failure = total.failure();
    if (failure != null && failure.startsWith(FileFailures.REFUSED)) {
      throw SparkErrors.unreadableFile(
          total.file(),
          new UnreadableFileException(failure.substring(FileFailures.REFUSED.length())));
    }
    Optional<String> breach = breach(contract.options(), total);
    if (breach.isPresent()) {
      throw new BudgetExceededException(
          (Wording.escape(name) + " has " + breach.get() + ", so no row was delivered.")
              + " The source validatedcsv-stats has the counts by file, column and reason.");
    }
    ReadOptions options = contract.options();
    long byRatio = (long) Math.ceil(options.maxBadRatio() * (total.valid() + total.bad()));
    return Math.min(options.maxBadRecords(), byRatio);
  }

  private static Map<String, FileVerdict> validate(
      PassRunner runner, List<ListedFile> files, CountsSink counts) {
    ReadPlan plan = runner.plan().forCounting();
    return runner
        .collect(
            runner.tasks(files),
            FileVerdict[].class,
            (splits, conf) -> validate(splits, plan, conf, counts))
        .stream()
        .flatMap(Stream::of)
        .collect(Collectors.toMap(FileVerdict::listed, verdict -> verdict, FileVerdict::plus));
  }

  private static FileVerdict[] validate(
      List<Split> splits, ReadPlan plan, Configuration hadoopConf, CountsSink counts)
      throws IOException {
    List<SplitCounts> found = new ArrayList<>();
    try (BatchReader reader =
        new BatchReader(plan, hadoopConf, splits, null, counts.andThen(found::add))) {
      while (reader.next()) {
        TaskContext.get().killTaskIfInterrupted();
      }
    }
    return found.stream().map(FileVerdict::of).toArray(FileVerdict[]::new);
  }

  /** How the files exceed the budget of {@code options}, if they do. */
  private static Optional<String> breach(ReadOptions options, FileVerdict total) {
    if (total.failure() != null) {
      return Optional.of(
          "lost the end of "
              + Wording.escape(total.file())
              + ", and no budget (maxBadRecords, maxBadRatio) covers an unknown number of records");
    }
    long valid = total.valid();
    long bad = total.bad();
    double ratio = bad == 0 ? 0 : (double) bad / (valid + bad);
    String limit;
    if (bad > options.maxBadRecords()) {
      limit = "maxBadRecords=" + options.maxBadRecords();
    } else if (ratio > options.maxBadRatio()) {
      limit = "maxBadRatio=" + BigDecimal.valueOf(options.maxBadRatio()).toPlainString();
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
