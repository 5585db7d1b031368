package io.github.validatedcsv.internal.read;

import io.github.validatedcsv.internal.quarantine.CellWriter;
import io.github.validatedcsv.internal.quarantine.Store;
import io.github.validatedcsv.internal.spark.bridge.Split;
import java.io.Closeable;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Sends one split's bad records to the store, and publishes each cell when it is past it. */
final class SplitQuarantine implements Closeable {
  private final Store store;
  private final Configuration configuration;
  private final Split split;
  private @Nullable CellWriter writer;
  private long cell;

  SplitQuarantine(Store store, Configuration configuration, Split split) {
    this.store = store;
    this.configuration = configuration;
    this.split = split;
  }

  void add(RawRecords records, Verdicts verdicts, int row) {
    long offset = records.offset(row);
    if (offset / SplitSource.CELL_BYTES != cell) {
      publish();
      cell = offset / SplitSource.CELL_BYTES;
    }
    if (writer == null) {
      writer =
          store.openCell(
              configuration, split.uri(), split.fileSize(), split.modificationTime(), cell);
    }
    byte[] text = records.text(row, verdicts).getBytes();
    boolean undecodable = records.isUndecodable(row, verdicts);
    writer.write(offset, text, verdicts.of(row), undecodable ? records.bytes(row) : null);
  }

  void publish() {
    if (writer != null) {
      writer.publish();
    }
    close();
  }

  /** Discards the cell in progress. */
  @Override
  public void close() {
    CellWriter open = writer;
    writer = null;
    if (open != null) {
      open.close();
    }
  }
}
