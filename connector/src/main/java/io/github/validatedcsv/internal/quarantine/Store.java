package io.github.validatedcsv.internal.quarantine;

import io.github.validatedcsv.error.FaultCode;
import io.github.validatedcsv.internal.wording.Fault;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A directory of bad records.
 *
 * <p>Source files are cut into cells on a fixed grid, and a cell is always read by one task. Its
 * bad records go to one file, whose name follows from the source file, the read settings and the
 * cell, and which appears whole or not at all. Reading the cell again gives the same name, so
 * nothing is stored twice and tasks need no coordination. A verdict that other settings have stored
 * already is left out.
 */
public final class Store implements Serializable {

  private static final long serialVersionUID = 1L;

  /** The cell of the verdict on a file as a whole. */
  private static final long WHOLE_FILE = Long.MAX_VALUE;

  private final String settings;
  private volatile String path;

  /** The other settings that have used the store, each with the last day on which it did. */
  private volatile Map<String, Long> others = Map.of();

  /**
   * Names a store without touching it.
   *
   * @param settingsIdentity everything besides the file that can change a verdict
   */
  public Store(String path, String settingsIdentity) {
    this.path = path;
    this.settings = DigestUtils.sha256Hex(settingsIdentity).substring(0, 16);
  }

  /** Creates the store if need be and checks its format. Runs on the driver, before a scan. */
  public void prepare(Configuration configuration) throws IOException {
    try {
      StoreDirectory directory = StoreDirectory.open(new Path(path), configuration);
      // Executors have other working directories.
      path = directory.root().toString();
      directory.prepare();
      others = SettingsLog.enter(directory, settings);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(describe(path, e), shown(path, e));
    }
  }

  public static String describe(String store, Throwable cause) {
    return "Cannot write the quarantine store at "
        + Wording.escape(Wording.withoutCredentials(store))
        + " (option quarantinePath): "
        + Wording.escape(Wording.shorten(Wording.withoutCredentials(cause.toString()), 400));
  }

  /** The cause of a failure, unless it may quote a password of the store's path. */
  public static @Nullable Throwable shown(String store, Throwable cause) {
    return Wording.withoutCredentials(store).equals(store) ? cause : null;
  }

  /** A writer for the bad records of one cell. It does no I/O until it is given one. */
  public CellWriter openCell(
      Configuration configuration, String file, long fileLength, long modificationTime, long cell) {
    List<Cell> earlier =
        SettingsLog.usedSince(others, modificationTime)
            .map(other -> new Cell(file, fileLength, modificationTime, other, cell))
            .toList();
    return new CellWriter(
        path, configuration, new Cell(file, fileLength, modificationTime, settings, cell), earlier);
  }

  /** The digest that its records get. */
  public String settings() {
    return settings;
  }

  /** Notes that a file was rejected, as a record of no text. */
  public void reject(
      Configuration configuration,
      String file,
      long fileLength,
      long modificationTime,
      String reason) {
    try (CellWriter cell =
        openCell(configuration, file, fileLength, modificationTime, WHOLE_FILE)) {
      cell.write(0, 0, new byte[0], List.of(Fault.ofRecord(FaultCode.FILE_REJECTED, reason)), null);
      cell.publish();
    }
  }

  /**
   * How a source file divides its records.
   *
   * @param header the sender's name of each field
   * @param columns the read's name of each
   * @param dialect the options that divide a record into those fields
   */
  public record Layout(List<String> header, List<String> columns, Map<String, String> dialect) {}

  /** One cell of one version of a file, as read with one set of settings. */
  record Cell(String file, long fileLength, long modificationTime, String settings, long index) {
    String fileName() {
      String source = file + '\n' + fileLength + '\n' + modificationTime;
      return DigestUtils.sha256Hex(source).substring(0, 32)
          + '-'
          + settings
          + '-'
          + index
          + ".json";
    }

    String modified() {
      return Instant.ofEpochMilli(modificationTime).toString();
    }
  }
}
