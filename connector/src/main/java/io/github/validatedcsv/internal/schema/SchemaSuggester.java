package io.github.validatedcsv.internal.schema;

import static java.util.stream.Collectors.joining;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.ContractText;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.header.Binding;
import io.github.validatedcsv.internal.header.ColumnNames;
import io.github.validatedcsv.internal.header.HeaderBinder;
import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.schema.Candidate.Reading;
import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.internal.wording.Wording;
import io.github.validatedcsv.suggest.SuggestedColumn;
import io.github.validatedcsv.suggest.Suggestion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Works out how to read files of which nothing is known. The first file's top and end give the
 * layout. One pass then finds the shapes of each column's values, and a second tries the types that
 * those suggest on every value.
 */
public final class SchemaSuggester {
  /** A pass learns of a few further columns from each file. */
  private static final int MAX_WIDENINGS = 10;

  private final SparkSession session;
  private final Configuration hadoopConf;
  private final List<FileStatus> files;
  private final List<String> names = new ArrayList<>();
  private final Map<String, String> added = new TreeMap<>();
  private final List<String> notes = new ArrayList<>();

  public SchemaSuggester(SparkSession session, Configuration hadoopConf, List<FileStatus> files) {
    this.session = session;
    this.hadoopConf = hadoopConf;
    this.files = files;
  }

  /**
   * Suggests the columns of the files, followed by their partition columns as Spark types them.
   *
   * @param passedOn the caller's options, as the suggestion is to repeat them
   */
  public Suggestion suggest(
      ReadOptions given, Map<String, String> passedOn, StructType partitions) {
    Layout layout =
        Heads.first(
                Heads.inPathOrder(files),
                given,
                hadoopConf,
                (uri, file) -> adoptLayout(file, given))
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "Cannot suggest a schema: the files have no columns"));
    if (names.stream().anyMatch(ColumnNames::isUndecoded)) {
      throw refusal(
          CharsetSamples.describe(
              session, given, hadoopConf, Heads.inPathOrder(files).subList(0, 1)));
    }
    ReadOptions options =
        given
            .with(added)
            .with(
                Map.of(
                    "extraColumns",
                    "accept",
                    "missingColumns",
                    layout.header() == null && !given.header().fillMissingColumns()
                        ? "fail"
                        : "null"));
    TextPass.Result<Shapes> shapes = surveyAllColumns(options, layout.header() != null);
    List<Candidate.Column> columns =
        names.stream()
            .map(name -> new Candidate.Column(name, options, layout.semicolons()))
            .toList();
    List<List<Candidate>> candidates =
        IntStream.range(0, names.size())
            .mapToObj(at -> Candidates.of(columns.get(at), shapes.columns.get(at)))
            .toList();
    TextPass.Result<Profile> found =
        pass(options)
            .run(
                at ->
                    new Profile(
                        candidates.get(at).stream()
                            .map(it -> it.newTest(columns.get(at)))
                            .toList()));
    List<TypeChoice> choices =
        IntStream.range(0, names.size())
            .mapToObj(
                at ->
                    new TypeChoice(
                        columns.get(at),
                        candidates.get(at),
                        found.columns.get(at),
                        shapes.columns.get(at).examples()))
            .toList();
    Set<Reading> likely =
        choices.stream()
            .flatMap(choice -> choice.evidence().stream())
            .collect(Collectors.toCollection(() -> EnumSet.noneOf(Reading.class)));
    if (layout.semicolons() && !likely.contains(Reading.DECIMAL_POINT)) {
      likely.add(Reading.DECIMAL_COMMA);
    }
    long records = found.records;
    noteMalformed(found, given);
    List<SuggestedColumn> suggested =
        Stream.concat(
                choices.stream()
                    .map(choice -> choice.choose(likely))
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
                                null)))
            .toList();
    Map<String, String> general = new TreeMap<>(ReadOptions.overlay(passedOn, added));
    Map<String, String> all = new TreeMap<>(general);
    suggested.forEach(column -> all.putAll(column.options()));
    general
        .keySet()
        .removeIf(key -> suggested.stream().anyMatch(column -> column.options().containsKey(key)));
    String contract =
        ContractText.of(
            notes, suggested.stream().map(SchemaSuggester::inContract).toList(), general);
    return new Suggestion(
        records, found.malformed, found.firstFault, suggested, all, List.copyOf(notes), contract);
  }

  private Optional<Layout> adoptLayout(TextFile file, ReadOptions given) throws IOException {
    Optional<Layout> found = Layout.of(file, given);
    if (found.isEmpty()) {
      return found;
    }
    Layout layout = found.get();
    added.putAll(layout.options());
    notes.addAll(layout.notes());
    names.addAll(
        ColumnNames.tidy(
            Objects.requireNonNullElse(layout.header(), Collections.nCopies(layout.width(), "")),
            given));
    // Titles come and go, so they are left to the reader wherever it finds the header by itself.
    if (layout.above() > 0 && !binds(file, given, layout)) {
      added.put("skipRows", String.valueOf(layout.above()));
    }
    if (layout.header() != null && !binds(file, given, layout)) {
      added.put("enforceSchema", "true");
    }
    return found;
  }

  private boolean binds(TextFile file, ReadOptions given, Layout layout) throws IOException {
    ReadOptions options = given.with(added).parsingOnly().with(Map.of("extraColumns", "accept"));
    Contract contract =
        Contract.of(session, options, SchemaInference.strings(names), new StructType());
    Binding binding = new HeaderBinder(contract).bind(file.under(options.format()), true);
    return binding.head().titleLines() == layout.above()
        && IntStream.range(0, names.size()).allMatch(at -> binding.fieldOf(at) == at);
  }

  private TextPass pass(ReadOptions options) {
    return new TextPass(session, options, hadoopConf, files, SchemaInference.strings(names));
  }

  private TextPass.Result<Shapes> surveyAllColumns(ReadOptions options, boolean headed) {
    TextPass.Result<Shapes> found = pass(options).run(at -> new Shapes());
    for (int round = 0; round < MAX_WIDENINGS && !found.undeclared.isEmpty(); round++) {
      found.undeclared.stream()
          .sorted()
          .filter(name -> names.stream().noneMatch(name::equalsIgnoreCase))
          .forEach(names::add);
      found = pass(options).run(at -> new Shapes());
    }
    if (headed && !found.missing.isEmpty()) {
      added.put("missingColumns", "null");
      notes.add(
          "The files differ in their columns: some lack "
              + Wording.list(found.missing)
              + ". If that is another name of a column, use headerAliases.");
    }
    return found;
  }

  private void noteMalformed(TextPass.Result<?> found, ReadOptions given) {
    List<FileStatus> undecodable =
        files.stream()
            .filter(file -> ListedFile.unpartitioned(file).uri().equals(found.undecodable))
            .toList();
    String charsets =
        undecodable.isEmpty()
            ? null
            : CharsetSamples.describe(session, given, hadoopConf, Heads.inPathOrder(undecodable));
    if (found.malformed > found.wellFormed) {
      throw refusal(
          found.malformed
              + " of "
              + (found.malformed + found.wellFormed)
              + " records are malformed. "
              + (charsets != null ? charsets : "For example, " + found.firstFault + "."));
    } else if (charsets != null) {
      notes.add(charsets);
    }
  }

  private static UnreadableFileException refusal(String reason) {
    return new UnreadableFileException(
        "Cannot suggest a schema: " + StringUtils.uncapitalize(reason));
  }

  private static ContractText.Column inContract(SuggestedColumn column) {
    Map<String, String> options = new TreeMap<>();
    column
        .options()
        .forEach((key, value) -> options.put(StringUtils.substringBefore(key, '.'), value));
    String misfits =
        column.misfits().isEmpty()
            ? null
            : Display.number(column.values() - column.fitting())
                + " not, such as "
                + Wording.list(column.misfits());
    String comment =
        Stream.of(
                column.note(),
                misfits == null
                    ? null
                    : Display.percent(column.fitting(), column.values()) + " fit; " + misfits)
            .filter(Objects::nonNull)
            .collect(joining("; "));
    return new ContractText.Column(
        column.name(), column.type(), options, comment.isEmpty() ? null : comment);
  }
}
