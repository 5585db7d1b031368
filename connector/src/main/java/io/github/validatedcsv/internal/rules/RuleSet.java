package io.github.validatedcsv.internal.rules;

import io.github.validatedcsv.internal.spark.bridge.Condition;
import io.github.validatedcsv.internal.spark.bridge.ConditionCompiler;
import io.github.validatedcsv.internal.spark.bridge.SimpleDemands;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The rules of a read: compiled on the driver, then shipped to its tasks. */
public final class RuleSet implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN_RULE_LENGTH = 120;

  public static final RuleSet NONE = new RuleSet(new TreeMap<>(), List.of(), null);

  private final SortedMap<String, String> texts;
  private final List<String> columns;
  private final List<Rule> rules = new ArrayList<>();
  private final transient @Nullable ConditionCompiler compiler;

  /** A compiled rule, with its text as messages show it. */
  record Rule(String name, String text, Condition condition) implements Serializable {}

  private RuleSet(
      SortedMap<String, String> texts, List<String> columns, @Nullable ConditionCompiler compiler) {
    this.texts = texts;
    this.columns = columns;
    this.compiler = compiler;
    Iterator<Condition> conditions =
        (compiler == null ? List.<Condition>of() : compiler.compile()).iterator();
    texts.forEach((name, text) -> rules.add(new Rule(name, shown(text), conditions.next())));
  }

  /**
   * Compiles rules, given by name, against the columns that a batch will have.
   *
   * @throws IllegalArgumentException naming every rule that cannot be used, and why
   */
  public static RuleSet compile(
      SparkSession session, String option, SortedMap<String, String> texts, StructType columns) {
    if (texts.isEmpty()) {
      return NONE;
    }
    try {
      return new RuleSet(
          texts,
          List.of(columns.fieldNames()),
          new ConditionCompiler(session, columns, List.copyOf(texts.values())));
    } catch (ConditionCompiler.Refusal together) {
      StringBuilder refusals = new StringBuilder();
      texts.forEach(
          (name, text) -> {
            try {
              new ConditionCompiler(session, columns, List.of(text)).compile();
            } catch (ConditionCompiler.Refusal alone) {
              refusals.append(
                  "\n  " + option + "." + Wording.escape(name) + ": " + alone.getMessage());
            }
          });
      throw new IllegalArgumentException(
          "validatedcsv cannot use these rules:"
              + (refusals.isEmpty() ? " " + together.getMessage() : refusals));
    }
  }

  static String shown(String text) {
    return Wording.escape(Wording.shorten(text.strip().replaceAll("\\s+", " "), SHOWN_RULE_LENGTH));
  }

  /** The same rules, with the clock as it stands now. For the driver only. */
  public RuleSet atThisMoment() {
    return readsClock() ? new RuleSet(texts, columns, compiler) : this;
  }

  public boolean readsClock() {
    return rules.stream().anyMatch(rule -> rule.condition().readsClock());
  }

  /** A text that is equal for two sets only if they judge alike at the same moment. */
  public String meaning() {
    return rules.stream().map(rule -> rule.name() + rule.condition().meaning()).toList().toString();
  }

  /** Whether there is nothing to check. */
  public boolean isEmpty() {
    return rules.isEmpty();
  }

  /** The ordinals of the columns that some rule uses. */
  public List<Integer> referencedColumns() {
    return rules.stream().flatMap(rule -> rule.condition().inputs().stream()).distinct().toList();
  }

  /** A checker for one task. It is not thread-safe. */
  public RuleChecker newChecker(
      Function<SimpleDemands.Demand, BiConsumer<ColumnarBatch, BitSet>> screenOf) {
    return new RuleChecker(rules, columns, screenOf);
  }
}
