package io.github.validatedcsv.internal.read;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.input.Archive;
import io.github.validatedcsv.internal.input.Codecs;
import io.github.validatedcsv.internal.input.FileContent;
import io.github.validatedcsv.internal.spark.bridge.Split;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Opens splits one after another, and in place of an archive each of its entries. */
public final class SplitCursor implements Closeable {
  private final Iterator<Split> splits;
  private final ReadOptions options;
  private final Configuration configuration;
  private final Codecs codecs;
  private final Set<String> rejected;
  private int number = -1;
  private @Nullable Split listed;
  private @Nullable Split current;
  private @Nullable Archive archive;

  /** The files and entries whose URIs are {@code rejected} are not opened. */
  public SplitCursor(
      List<Split> splits, Set<String> rejected, ReadOptions options, Configuration configuration) {
    this.rejected = rejected;
    this.splits = splits.iterator();
    this.options = options;
    this.configuration = configuration;
    codecs = new Codecs(configuration, options.format());
  }

  public boolean hasNext() {
    return archive != null || splits.hasNext();
  }

  /**
   * Opens the next content, which the caller must close. After an archive's last entry there is
   * none, and the archive itself is {@link #current}, as it is if it turns out to be damaged.
   */
  public @Nullable FileContent next() throws IOException {
    if (archive == null) {
      number++;
      listed = splits.next();
    }
    Split split = Objects.requireNonNull(listed);
    current = split;
    byte[] held = split.content();
    if (isRejected()) {
      return null;
    } else if (held != null) {
      return new FileContent(split.path(), held);
    } else if (split.fileSize() == 0 || !codecs.isArchive(split.path())) {
      return new FileContent(
          split.path(), split.fileSize(), split.modificationTime(), configuration, codecs);
    } else if (archive == null) {
      archive =
          new Archive(
              split.path(),
              split.fileSize(),
              split.modificationTime(),
              configuration,
              codecs,
              options.format());
    }
    FileContent entry = null;
    try {
      entry = nextEntry(archive, split);
      return entry;
    } finally {
      if (entry == null) {
        close();
      }
    }
  }

  private @Nullable FileContent nextEntry(Archive open, Split whole) throws IOException {
    FileContent entry = open.next();
    while (entry != null && rejected.contains(whole.entry(open.name()).uri())) {
      entry = open.next();
    }
    current = entry == null ? whole : whole.entry(open.name());
    return entry;
  }

  boolean isRejected() {
    return !rejected.isEmpty() && rejected.contains(current().uri());
  }

  /** What was opened last, or failed to open. */
  public Split current() {
    return Objects.requireNonNull(current);
  }

  /** Its place among the splits. */
  int number() {
    return number;
  }

  @Override
  public void close() throws IOException {
    Archive open = archive;
    try (open) {
      archive = null;
    }
  }
}
