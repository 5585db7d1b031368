package io.github.validatedcsv.internal.spark.bridge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.types.StructType;

/**
 * Takes the aggregates out of conditions. Spark can then work them out for each file in a query,
 * and the rest of a condition is judged when the file's counts are known.
 */
public final class Aggregates {
  private final SparkSession session;
  private final Dataset<Row> records;

  /** Each aggregate as it was written, and as the expression that gives it. */
  private final Map<String, String> found = new LinkedHashMap<>();

  public Aggregates(SparkSession session, StructType columns) {
    this.session = session;
    records = Sessions.noRows(session, Schemas.shown(columns));
  }

  private static String column(int number) {
    return "_aggregate" + number;
  }

  /** The condition with the name of a column in place of each aggregate. */
  public String extractFrom(String condition) {
    try {
      Expression parsed = session.sessionState().sqlParser().parseExpression(condition);
      // Spark has substituted any variables, and its positions are those of the result.
      String text = parsed.origin().sqlText().getOrElse(() -> condition);
      NavigableMap<Integer, UnresolvedFunction> calls = new TreeMap<>();
      collect(parsed, text, calls);
      StringBuilder rest = new StringBuilder(text);
      for (UnresolvedFunction call : calls.descendingMap().values()) {
        String written = textOf(call, text);
        found.put(
            written,
            call.nameParts().last().equalsIgnoreCase("sum")
                ? "coalesce(" + written + ", 0)"
                : written);
        int start = start(call.origin(), text);
        rest.replace(start, start + written.length(), column(texts().indexOf(written)));
      }
      return rest.toString();
    } catch (Exception failure) { // Scala throws checked exceptions undeclared.
      throw ConditionCompiler.refusal(failure);
    }
  }

  /** Finds the innermost calls that aggregate; returns whether there is one. */
  private boolean collect(Expression part, String text, Map<Integer, UnresolvedFunction> calls) {
    boolean within = false;
    for (Expression child : ScalaInterop.list(part.children())) {
      within |= collect(child, text, calls);
    }
    if (!within && part instanceof UnresolvedFunction call && aggregates(textOf(call, text))) {
      calls.put(start(call.origin(), text), call);
      return true;
    }
    return within;
  }

  /** A call that cannot be analyzed over the columns is left for the condition to use or refuse. */
  private boolean aggregates(String call) {
    try {
      LogicalPlan plan = records.selectExpr(call).queryExecution().analyzed();
      return plan.exists(Aggregate.class::isInstance) && plan.deterministic();
    } catch (Exception unresolved) {
      return false;
    }
  }

  private static int start(Origin origin, String text) {
    return text.offsetByCodePoints(0, (Integer) origin.startIndex().get());
  }

  private static String textOf(Expression call, String text) {
    return text.substring(
        start(call.origin(), text),
        text.offsetByCodePoints(0, (Integer) call.origin().stopIndex().get() + 1));
  }

  /** As they were written. */
  public List<String> texts() {
    return List.copyOf(found.keySet());
  }

  /** The expressions that give them, each with its column's name. */
  public List<String> expressions() {
    List<String> named = new ArrayList<>();
    found.values().forEach(expression -> named.add(expression + " AS " + column(named.size())));
    return named;
  }

  /** One row, with their values for a file that has no records. */
  public Dataset<Row> ofNoRecords() {
    return records.selectExpr(expressions().toArray(String[]::new));
  }
}
