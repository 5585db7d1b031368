package io.github.validatedcsv.internal.spark.format;

import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.spark.scan.CsvReaderFactory;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/** The batches of one split, as Spark's V1 file scan takes them. */
final class SplitIterator extends AbstractIterator<ColumnarBatch> implements Closeable {
  private @Nullable BatchReader reader;
  private @Nullable ColumnarBatch batch;
  private @Nullable Exception failure;

  /** Opens the splits of a scan, as batches or, for a plan that cannot take those, as rows. */
  static final class Opener extends AbstractFunction1<PartitionedFile, Iterator<InternalRow>>
      implements Serializable {
    private static final long serialVersionUID = 1L;

    private final CsvReaderFactory readers;
    private final StructType output;
    private final boolean batches;

    Opener(CsvReaderFactory readers, StructType output, boolean batches) {
      this.readers = readers;
      this.output = output;
      this.batches = batches;
    }

    @Override
    @SuppressWarnings("unchecked") // Spark passes batches through an iterator typed for rows.
    public Iterator<InternalRow> apply(PartitionedFile split) {
      SplitIterator opened = new SplitIterator(readers.open(List.of(new Split(split))));
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> opened.close());
      return batches ? (Iterator<InternalRow>) (Iterator<?>) opened : opened.rows(output);
    }
  }

  private SplitIterator(BatchReader reader) {
    this.reader = reader;
  }

  /**
   * A failure is kept for {@link #next}. Thrown here, Spark would wrap it in an error of its own
   * that names only the file, and the line and the remedy would no longer be the first thing seen.
   */
  @Override
  public boolean hasNext() {
    if (batch == null && failure == null && reader != null) {
      try {
        if (reader.next()) {
          batch = reader.get();
        } else {
          close();
        }
      } catch (Exception failed) {
        failure = failed;
      }
    }
    return batch != null || failure != null;
  }

  @Override
  public ColumnarBatch next() {
    if (hasNext() && failure != null) {
      throw ExceptionUtils.asRuntimeException(failure);
    }
    ColumnarBatch next = batch;
    if (next == null) {
      throw new NoSuchElementException();
    }
    batch = null;
    return next;
  }

  private Iterator<InternalRow> rows(StructType output) {
    UnsafeProjection toUnsafe = UnsafeProjection.create(output);
    return new AbstractIterator<>() {
      private java.util.Iterator<InternalRow> rows = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!rows.hasNext() && SplitIterator.this.hasNext() && failure == null) {
          rows = SplitIterator.this.next().rowIterator();
        }
        return rows.hasNext() || failure != null;
      }

      @Override
      public InternalRow next() {
        if (hasNext() && failure != null) {
          throw ExceptionUtils.asRuntimeException(failure);
        }
        return toUnsafe.apply(rows.next());
      }
    };
  }

  /** Lets go of the reader, since the task's listeners hold on to every iterator until it ends. */
  @Override
  public void close() {
    BatchReader open = reader;
    reader = null;
    if (open != null) {
      try {
        open.close();
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }
  }
}
