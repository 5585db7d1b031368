package io.github.validatedcsv.internal.spark.write;

import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Compares rows with what the reader makes of their text. */
final class ReadBack {
  private final ReadPlan plan;
  private final StructType columns;
  private final Path file;
  private final Configuration hadoopConf;

  ReadBack(ReadPlan plan, StructType columns, Path file, Configuration hadoopConf) {
    String reason = plan.options().corruptReasonColumn();
    this.plan = plan.select(plan.contract().data().add(reason, DataTypes.StringType)).quietly();
    this.columns = columns;
    this.file = file;
    this.hadoopConf = hadoopConf;
  }

  /** The first way in which a file of this content would not give these rows. */
  Optional<String> difference(byte[] content, List<InternalRow> rows) {
    List<Split> whole = List.of(Split.inMemory(file, content));
    Iterator<InternalRow> expected = rows.iterator();
    try (BatchReader reader = new BatchReader(plan, hadoopConf, whole, null, counts -> {})) {
      while (reader.next()) {
        for (int row = 0; row < reader.get().numRows(); row++) {
          Optional<String> difference =
              expected.hasNext()
                  ? difference(expected.next(), reader.get().getRow(row))
                  : Optional.of("it would become several");
          if (difference.isPresent()) {
            return difference;
          }
        }
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return expected.hasNext() ? Optional.of("it would be skipped") : Optional.empty();
  }

  private Optional<String> difference(InternalRow written, InternalRow read) {
    if (!read.isNullAt(columns.size())) {
      return Optional.of(read.getString(columns.size()));
    }
    for (int column = 0; column < columns.size(); column++) {
      DataType type = columns.apply(column).dataType();
      Object before = written.get(column, type);
      Object after = read.isNullAt(column) ? null : read.get(column, type);
      if (!Objects.equals(before, after)) {
        return Optional.of(
            (Wording.escape(columns.apply(column).name()) + ": " + shown(before, type))
                + (" would become " + shown(after, type)));
      }
    }
    return Optional.empty();
  }

  private static String shown(@Nullable Object value, DataType type) {
    return value == null ? "NULL" : Wording.quote(new Literal(value, type).toString());
  }
}
