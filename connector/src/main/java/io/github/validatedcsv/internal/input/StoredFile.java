package io.github.validatedcsv.internal.input;

import io.github.validatedcsv.error.UnreadableFileException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.util.functional.FutureIO;

/** The bytes of one version of a file. It is opened once, however many ranges are read. */
final class StoredFile implements Closeable {
  /** The least that an object store is asked for in a request that had not been foreseen. */
  private static final long MIN_REQUEST = 4 << 20;

  private final FSDataInputStream stream;
  private final long length;
  private final boolean hasReadahead;
  private long position;

  /** Opens a file, which must still have the length and the time with which it was listed. */
  StoredFile(Path path, long length, long modificationTime, Configuration configuration)
      throws IOException {
    this.length = length;
    try {
      stream = open(path, length, modificationTime, configuration);
    } catch (IOException | RuntimeException failure) {
      StorageTrouble.mark(failure);
      throw failure;
    }
    hasReadahead =
        stream.hasCapability(StreamCapabilities.READAHEAD)
            && !stream.hasCapability(StreamCapabilities.DROPBEHIND);
  }

  private static FSDataInputStream open(
      Path path, long length, long modificationTime, Configuration configuration)
      throws IOException {
    FileSystem fileSystem = path.getFileSystem(configuration);
    FileStatus status = fileSystem.getFileStatus(path);
    if (status.getLen() != length || !sameTime(status.getModificationTime(), modificationTime)) {
      throw new UnreadableFileException(
          "The file has changed since it was listed. Load it again, or run REFRESH TABLE.");
    }
    // With random access and a readahead, a request covers one range, not the rest of the file.
    return FutureIO.awaitFuture(
        fileSystem
            .openFile(path)
            .withFileStatus(status)
            .opt("fs.option.openfile.read.policy", "random")
            .build());
  }

  /** Object stores may list a time to the millisecond and report it to the second. */
  private static boolean sameTime(long one, long other) {
    boolean coarse = one % 1000 == 0 || other % 1000 == 0;
    return coarse ? Math.abs(one - other) < 1000 : one == other;
  }

  long length() {
    return length;
  }

  /** A range, of which the caller expects to read up to {@code expectedEnd}. */
  InputStream open(long from, long to, long expectedEnd) {
    long end = Math.min(to, length);
    return new BulkInputStream() {
      private long next = from;

      @Override
      public int read(byte[] target, int offset, int wanted) throws IOException {
        if (next >= end) {
          return -1;
        }
        long request = Math.min(end, expectedEnd > next ? expectedEnd : next + MIN_REQUEST) - next;
        try {
          int count = readAt(next, target, offset, (int) Math.min(wanted, request), request);
          next += count;
          return count;
        } catch (IOException | RuntimeException failure) {
          StorageTrouble.mark(failure);
          throw failure;
        }
      }
    };
  }

  /** A decompressor may be reading ahead on another thread. */
  private synchronized int readAt(long from, byte[] target, int offset, int wanted, long request)
      throws IOException {
    if (from != position) {
      // A store skips forward by reading if the gap is within its readahead, so seek with none.
      setReadahead(0);
      stream.seek(from);
    }
    setReadahead(request);
    position = -1;
    int count = stream.read(target, offset, wanted);
    if (count < 0) {
      throw new EOFException("The file ends after " + from + " of its " + length + " bytes");
    }
    position = from + count;
    return count;
  }

  private void setReadahead(long bytes) throws IOException {
    if (hasReadahead) {
      stream.setReadahead(bytes);
    }
  }

  @Override
  public void close() throws IOException {
    try (stream) {
      // S3A downloads the rest of a request that is within the readahead, and aborts any other.
      setReadahead(0);
    } catch (IOException failure) {
      StorageTrouble.mark(failure);
      throw failure;
    }
  }
}
