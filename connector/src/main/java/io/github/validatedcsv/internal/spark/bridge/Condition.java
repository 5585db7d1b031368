package io.github.validatedcsv.internal.spark.bridge;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A SQL condition over the columns of a batch, ready to be evaluated in a task. */
public final class Condition implements Serializable {
  private static final long serialVersionUID = 1L;

  /** True where the condition is true or NULL. */
  private final Expression holds;

  /** The columns that it uses, by ordinal, each cast to a string. */
  private final SortedMap<Integer, Expression> inputs;

  private final String meaning;
  private final boolean readsClock;

  Condition(
      Expression holds, SortedMap<Integer, Expression> inputs, String meaning, boolean readsClock) {
    this.holds = holds;
    this.inputs = inputs;
    this.meaning = meaning;
    this.readsClock = readsClock;
  }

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

  /** The ordinals of the columns that it uses, ascending. */
  public Set<Integer> inputs() {
    return inputs.keySet();
  }

  /** The value of one of those columns, as text. */
  public @Nullable String show(int input, ColumnarBatch batch, int row) {
    return Objects.toString(
        Objects.requireNonNull(inputs.get(input)).eval(batch.getRow(row)), null);
  }

  /** A text that covers the variables, functions and settings in it, and not its spelling. */
  public String meaning() {
    return meaning;
  }

  /** Whether it uses {@code now()} or the like, and so holds only for the query at hand. */
  public boolean readsClock() {
    return readsClock;
  }
}
