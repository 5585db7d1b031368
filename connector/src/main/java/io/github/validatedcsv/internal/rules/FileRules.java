package io.github.validatedcsv.internal.rules;

import static java.util.stream.Collectors.joining;

import io.github.validatedcsv.internal.spark.bridge.Aggregates;
import io.github.validatedcsv.internal.spark.bridge.Condition;
import io.github.validatedcsv.internal.spark.bridge.ConditionCompiler;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The conditions that each file must meet as a whole. They are judged on the driver alone. */
public final class FileRules implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern GROUP_NAME =
      Pattern.compile("(?<!\\\\)\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");
  private static final StructType FILE =
      new StructType()
          .add("valid", DataTypes.LongType)
          .add("bad", DataTypes.LongType)
          .add("name", DataTypes.StringType)
          .add("size", DataTypes.LongType);

  /** What a rule can know of a file, beside aggregates. The trailer is the text of that line. */
  public record Facts(long valid, long bad, String name, long size, String trailer) {}

  private final SortedMap<String, String> texts;
  private final @Nullable String trailer;
  private final String meaning;
  private final boolean readsClock;
  private final transient @Nullable Aggregates aggregates;
  private final transient List<String> groups;
  private final transient List<ConditionCompiler> compilers = new ArrayList<>();
  private transient StructType inputs = new StructType().add("file", FILE);

  private FileRules(
      SparkSession session,
      SortedMap<String, String> texts,
      @Nullable String trailer,
      StructType columns) {
    this.texts = texts;
    this.trailer = trailer;
    groups =
        GROUP_NAME.matcher(Objects.toString(trailer, "")).results().map(it -> it.group(1)).toList();
    Aggregates found = texts.isEmpty() ? null : new Aggregates(session, columns);
    aggregates = found;
    List<Condition> conditions = found == null ? List.of() : compile(session, found);
    meaning =
        found == null
            ? ""
            : texts.keySet()
                + found.expressions().toString()
                + conditions.stream().map(Condition::meaning).toList();
    readsClock =
        conditions.stream().anyMatch(Condition::readsClock)
            || (found != null
                && found
                    .texts()
                    .toString()
                    .matches("(?is).*(current_|now\\(|curdate|localtime).*"));
  }

  /**
   * Compiles file rules, given by name.
   *
   * @throws IllegalArgumentException naming the first that cannot be used, and why
   */
  public static FileRules compile(
      SparkSession session,
      SortedMap<String, String> texts,
      @Nullable String trailer,
      StructType columns) {
    return new FileRules(session, texts, trailer, columns);
  }

  private List<Condition> compile(SparkSession session, Aggregates found) {
    List<Condition> conditions = new ArrayList<>();
    String name = "";
    try {
      Map<String, String> rests = new LinkedHashMap<>();
      for (Map.Entry<String, String> rule : texts.entrySet()) {
        name = rule.getKey();
        rests.put(name, found.extractFrom(rule.getValue()));
      }
      inputs =
          inputs.add(
              "trailer",
              Schemas.struct(
                  groups.stream()
                      .map(it -> DataTypes.createStructField(it, DataTypes.StringType, true))));
      inputs =
          found.texts().isEmpty()
              ? inputs
              : Schemas.struct(
                  Stream.concat(
                      Stream.of(inputs.fields()),
                      Stream.of(found.ofNoRecords().schema().fields())));
      for (Map.Entry<String, String> rest : rests.entrySet()) {
        name = rest.getKey();
        // Unlike a record's rule, one that is NULL fails: a total that is not there proves nothing.
        ConditionCompiler compiler =
            new ConditionCompiler(
                session, inputs, List.of("coalesce((" + rest.getValue() + "\n), false)"));
        compilers.add(compiler);
        conditions.addAll(compiler.compile());
      }
      return conditions;
    } catch (ConditionCompiler.Refusal refusal) {
      throw new IllegalArgumentException(
          "validatedcsv cannot use fileRule."
              + Wording.escape(name)
              + ": "
              + refusal.getMessage()
              + " A file rule may use file.valid, file.bad, file.name, file.size, the named groups of trailer, and aggregates of the columns.");
    }
  }

  public String meaning() {
    return meaning;
  }

  public boolean readsClock() {
    return readsClock;
  }

  /** The SQL expressions whose values, file by file, the rules need. */
  public List<String> aggregates() {
    return aggregates == null ? List.of() : aggregates.expressions();
  }

  /**
   * Gives the first rule that a file breaks, as a sentence. Its aggregates are null if it has no
   * records.
   */
  public BiFunction<Facts, @Nullable List<Object>, Optional<String>> newJudge() {
    List<Condition> conditions = compilers.stream().flatMap(it -> it.compile().stream()).toList();
    List<Object> ofNone = new ArrayList<>();
    return (facts, values) -> {
      if (values == null && ofNone.isEmpty() && !aggregates().isEmpty()) {
        ofNone.addAll(valuesOf(Objects.requireNonNull(aggregates).ofNoRecords().first(), 0));
      }
      return conditions.isEmpty()
          ? Optional.empty()
          : judge(conditions, facts, values == null ? ofNone : values);
    };
  }

  /** A row's values from one column on. */
  public static List<Object> valuesOf(Row row, int from) {
    return IntStream.range(from, row.size()).mapToObj(row::get).toList();
  }

  private Optional<String> judge(List<Condition> conditions, Facts facts, List<Object> values) {
    Matcher line = Pattern.compile(Objects.toString(trailer, "")).matcher(facts.trailer);
    List<@Nullable String> stated =
        groups.stream()
            .<@Nullable String>map(group -> line.matches() ? line.group(group) : null)
            .toList();
    Row file = RowFactory.create(facts.valid, facts.bad, facts.name, facts.size);
    Row row =
        RowFactory.create(
            Stream.concat(Stream.of(file, RowFactory.create(stated.toArray())), values.stream())
                .toArray());
    Map<String, @Nullable Object> shown = new LinkedHashMap<>();
    IntStream.range(0, values.size())
        .forEach(
            at -> shown.put(Objects.requireNonNull(aggregates).texts().get(at), values.get(at)));
    IntStream.range(0, FILE.size())
        .forEach(at -> shown.put("file." + FILE.fieldNames()[at], file.get(at)));
    IntStream.range(0, groups.size())
        .forEach(at -> shown.put("trailer." + groups.get(at), stated.get(at)));
    Iterator<Condition> next = conditions.iterator();
    for (Map.Entry<String, String> rule : texts.entrySet()) {
      String outcome = outcome(next.next(), row);
      if (outcome != null) {
        String evidence =
            shown.entrySet().stream()
                .filter(it -> StringUtils.containsIgnoreCase(rule.getValue(), it.getKey()))
                .map(
                    it ->
                        RuleSet.shown(it.getKey())
                            + " = "
                            + RuleSet.shown(Objects.toString(it.getValue(), "NULL")))
                .collect(joining(", "));
        return Optional.of(
            "fileRule."
                + Wording.escape(rule.getKey())
                + ": "
                + RuleSet.shown(rule.getValue())
                + outcome
                + (evidence.isEmpty() ? "" : " for " + evidence)
                + ".");
      }
    }
    return Optional.empty();
  }

  private @Nullable String outcome(Condition condition, Row row) {
    try {
      return condition.holdsFor(inputs, row) ? null : " is not true";
    } catch (Exception failure) { // Such as a total in the trailer that is no number.
      return " failed (" + RuleSet.shown(String.valueOf(failure.getMessage())) + ")";
    }
  }
}
