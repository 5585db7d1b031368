package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.header.FileHead;
import io.github.validatedcsv.suggest.SuggestedColumn;
import io.github.validatedcsv.suggest.Suggestion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Reads files as strings and finds each column's type. A first pass tries every type on a thinning
 * sample of the values; a second, needed only for larger files, tries the likely ones on all.
 */
public final class SchemaSuggester {
  private SchemaSuggester() {}

  /** Suggests the columns of files, followed by their partition columns as Spark types them. */
  public static Suggestion suggest(
      SparkSession session,
      ReadOptions options,
      Configuration hadoopConf,
      List<FileStatus> files,
      StructType partitions) {
    Optional<FileHead> head = SchemaInference.firstHead(options, hadoopConf, files);
    if (head.isEmpty()) {
      throw new IllegalArgumentException("Cannot suggest a schema: the files have no columns");
    }
    StructType strings = SchemaInference.strings(head, options);
    List<String> names = List.of(strings.fieldNames());
    boolean semicolons = head.get().syntax().separator().equals(";");
    TextPass pass = new TextPass(session, options, hadoopConf, files, strings);
    List<List<Candidate>> all =
        names.stream().map(name -> Candidate.all(options.values(name))).toList();
    Trial trial = new Trial(options, names, semicolons, all, true);
    TextPass.Result<Profile> found = pass.run(trial);
    if (found.columns.stream().anyMatch(profile -> profile.stride > 1)) {
      List<List<Candidate>> likely = trial.choices(found).map(TypeChoice::shortlist).toList();
      trial = new Trial(options, names, semicolons, likely, false);
      found = pass.run(trial);
    }
    long records = found.columns.get(0).values + found.columns.get(0).nulls;
    Stream<SuggestedColumn> columns =
        Stream.concat(
            trial
                .choices(found)
                .map(TypeChoice::choose)
                .filter(it -> options.find(partitions, it.name()).isEmpty()),
            Stream.of(partitions.fields())
                .map(
                    it ->
                        new SuggestedColumn(
                            it.name(),
                            it.dataType().sql(),
                            records,
                            0,
                            records,
                            List.of(),
                            Map.of(),
                            null)));
    return new Suggestion(records, found.malformed, found.firstFault, columns.toList());
  }

  /** The types that one pass tries on each column. */
  private record Trial(
      ReadOptions options,
      List<String> names,
      boolean semicolons,
      List<List<Candidate>> candidates,
      boolean sampling)
      implements TextPass.Surveys<Profile> {
    @Override
    public Profile apply(int column) {
      return new Profile(
          candidates.get(column).stream()
              .map(it -> it.newTest(names.get(column), options, semicolons))
              .toList(),
          sampling);
    }

    Stream<TypeChoice> choices(TextPass.Result<Profile> found) {
      return IntStream.range(0, names.size())
          .mapToObj(
              at ->
                  new TypeChoice(
                      names.get(at),
                      candidates.get(at),
                      found.columns.get(at),
                      !options.values(names.get(at)).nullValue().isEmpty()));
    }
  }
}
