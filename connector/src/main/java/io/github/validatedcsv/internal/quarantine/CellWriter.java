package io.github.validatedcsv.internal.quarantine;

import io.github.validatedcsv.internal.wording.Fault;
import io.github.validatedcsv.quarantine.QuarantineException;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Collects the bad records of one cell. Nothing is visible until {@link #publish}. Every failure is
 * a {@link QuarantineException}.
 */
public final class CellWriter implements AutoCloseable {
  private final String store;
  private final Configuration configuration;
  private final Store.Cell cell;
  private final List<Store.Cell> earlier;

  private @Nullable StoredVerdicts stored;
  private @Nullable StagedFile file;
  private @Nullable RecordEncoder encoder;
  private Supplier<Store.@Nullable Layout> layout = () -> null;

  CellWriter(String store, Configuration configuration, Store.Cell cell, List<Store.Cell> earlier) {
    this.earlier = earlier;
    this.store = store;
    this.configuration = configuration;
    this.cell = cell;
  }

  /** Says how to find the layout, which the first record that is written will carry. */
  public void describe(Supplier<Store.@Nullable Layout> source) {
    layout = source;
  }

  /**
   * Adds the record that starts at byte {@code offset} of the source file.
   *
   * @param line its first line; 0 if that is not known
   * @param recordUtf8 its text, which must be valid UTF-8
   * @param undecodableBytes the record's original bytes, if they are not valid in the encoding
   */
  public void write(
      long offset,
      long line,
      byte[] recordUtf8,
      List<Fault> faults,
      byte @Nullable [] undecodableBytes) {
    try {
      if (stored == null) {
        stored = new StoredVerdicts(directory(), earlier);
      }
      if (stored.contains(offset, faults)) {
        return;
      }
      if (encoder == null) {
        file = directory().stage(cell.fileName());
        encoder = new RecordEncoder(file.output(), cell, layout.get());
      }
      encoder.write(offset, line, recordUtf8, faults, undecodableBytes);
    } catch (IOException | RuntimeException | FSError e) {
      throw new QuarantineException(Store.describe(store, e), Store.shown(store, e));
    }
  }

  private StoreDirectory directory() throws IOException {
    return StoreDirectory.open(new Path(store), configuration);
  }

  /** Makes the records visible, unless an earlier read of the cell got at least as far. */
  public void publish() {
    if (file == null || encoder == null) {
      return;
    }
    try {
      encoder.finish();
      file.publish();
    } catch (IOException | RuntimeException | FSError e) {
      throw new QuarantineException(Store.describe(store, e), Store.shown(store, e));
    } finally {
      close();
    }
  }

  /** Discards the records, unless they were published. */
  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
    file = null;
    encoder = null;
  }
}
