package io.github.validatedcsv.internal.spark.bridge;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * A SQL condition over the columns of a batch, ready to be evaluated in a task.
 *
 * @param holds true where the condition is true or NULL
 * @param asText the columns that it uses, by ordinal, each cast to a string
 * @param meaning covers the variables, functions and settings in it, and not its spelling
 * @param readsClock whether it uses {@code now()} or the like, and so holds for one query only
 */
public record Condition(
    Expression holds, SortedMap<Integer, Expression> asText, String meaning, boolean readsClock)
    implements Serializable {

  /** A test of a batch's row, for one thread. */
  public interface Test {
    boolean passes(ColumnarBatch batch, int row);
  }

  /** Generates one method that tells whether all the conditions hold. */
  public static Test allOf(List<Condition> conditions) {
    BasePredicate predicate = Predicate.create(conjunction(conditions));
    predicate.initialize(TaskContext.getPartitionId());
    return (batch, row) -> predicate.eval(batch.getRow(row));
  }

  /** Balanced, so that hundreds of conditions do not make a deep tree. */
  private static Expression conjunction(List<Condition> all) {
    int half = all.size() / 2;
    return half == 0
        ? all.get(0).holds
        : new And(conjunction(all.subList(0, half)), conjunction(all.subList(half, all.size())));
  }

  /** Whether it holds for one row, on the driver. */
  public boolean holdsFor(StructType columns, Row row) {
    return Boolean.TRUE.equals(
        holds.eval(
            (InternalRow) CatalystTypeConverters.createToCatalystConverter(columns).apply(row)));
  }

  /** The ordinals of the columns that it uses, ascending. */
  public Set<Integer> inputs() {
    return asText.keySet();
  }

  /** The value of one of those columns, as text. */
  public @Nullable String show(int input, ColumnarBatch batch, int row) {
    return Objects.toString(
        Objects.requireNonNull(asText.get(input)).eval(batch.getRow(row)), null);
  }
}
