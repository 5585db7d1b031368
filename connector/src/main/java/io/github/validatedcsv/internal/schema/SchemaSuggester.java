package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.counts.StatsRegistry;
import io.github.validatedcsv.metrics.FaultSample;
import io.github.validatedcsv.metrics.FileStats;
import io.github.validatedcsv.suggest.SuggestedColumn;
import io.github.validatedcsv.suggest.Suggestion;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Reads files as strings and finds each column's type. A first pass tries every type on a thinning
 * sample of the values; a second, needed only for larger files, tries the likely ones on all.
 */
public final class SchemaSuggester {
  /** A job's options may be passed as they are, but these need a schema or have effects. */
  private static final Pattern IGNORED =
      Pattern.compile("(?is)inferSchema|quarantinePath|badRecordsPath|rule\\..*");

  private SchemaSuggester() {}

  /**
   * Suggests a schema for files, directories or globs. The option {@code header} defaults to true.
   */
  public static Suggestion suggest(
      SparkSession spark, Map<String, String> given, List<String> paths) {
    ScratchSession scratch = ScratchSession.of(spark, given);
    scratch.options().keySet().removeIf(IGNORED.asMatchPredicate());
    scratch.options().putIfAbsent("header", "true");
    ReadOptions parsed = scratch.checkedOptions();

    Dataset<Row> file = scratch.lenientReader().load(paths.toArray(String[]::new));
    List<String> names = List.of(file.columns());
    if (names.isEmpty()) {
      throw new IllegalArgumentException("Cannot suggest a schema: the files have no columns");
    }
    Dataset<Row> strings = asStrings(file);
    if (parsed.samplingRatio() < 1) {
      strings = strings.sample(parsed.samplingRatio(), 1);
    }
    List<SuggestedColumn> columns = choose(strings, names, parsed, usesSemicolons(file));
    List<FileStats> read = filesRead(scratch.session());
    long malformed = read.stream().mapToLong(FileStats::bad).sum();
    String firstFault =
        read.stream()
            .flatMap(counts -> counts.splits().stream())
            .flatMap(split -> split.faults().stream())
            .flatMap(fault -> fault.samples().stream())
            .map(FaultSample::message)
            .findFirst()
            .orElse(null);
    return new Suggestion(
        columns.get(0).values() + columns.get(0).nulls(), malformed, firstFault, columns);
  }

  private static List<SuggestedColumn> choose(
      Dataset<Row> strings, List<String> names, ReadOptions options, boolean semicolonFile) {
    List<List<Candidate>> candidates =
        names.stream().map(name -> Candidate.all(options.values(name))).toList();
    ProfileJob job = new ProfileJob(names, candidates, options, semicolonFile, true);
    List<Profile> profiles = job.run(strings);
    if (profiles.stream().anyMatch(Profile::estimated)) {
      candidates = choices(job, profiles).map(TypeChoice::shortlist).toList();
      job = new ProfileJob(names, candidates, options, semicolonFile, false);
      profiles = job.run(strings);
    }
    return choices(job, profiles).map(TypeChoice::choose).toList();
  }

  private static Stream<TypeChoice> choices(ProfileJob job, List<Profile> profiles) {
    return IntStream.range(0, profiles.size())
        .mapToObj(
            index -> {
              String name = job.columns().get(index);
              boolean nullValueIsSet = !job.options().values(name).nullValue().isEmpty();
              return new TypeChoice(
                  name, job.candidates().get(index), profiles.get(index), nullValueIsSet);
            });
  }

  /** The reader settles the separator file by file, and notes it in the counts. */
  private static boolean usesSemicolons(Dataset<Row> file) {
    file.takeAsList(1);
    return filesRead(file.sparkSession()).stream()
        .anyMatch(read -> read.header().separator().equals(";"));
  }

  private static List<FileStats> filesRead(SparkSession scratch) {
    return StatsRegistry.statsByName(scratch).stream()
        .flatMap(read -> read.files().stream())
        .toList();
  }

  /** Partition columns come typed. Renaming first spares quoting whatever the header holds. */
  private static Dataset<Row> asStrings(Dataset<Row> file) {
    String[] names =
        IntStream.range(0, file.columns().length)
            .mapToObj(index -> "c" + index)
            .toArray(String[]::new);
    return file.toDF(names)
        .selectExpr(Stream.of(names).map(name -> "string(" + name + ")").toArray(String[]::new));
  }
}
