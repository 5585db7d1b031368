package io.github.validatedcsv.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdException;
import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.contract.FormatOptions;
import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The entries of a zip or tar archive that hold data, one after another. */
public final class Archive implements Closeable {
  static final int MAX_ENTRIES = 100_000;

  /** One kind of archive. */
  interface Entries extends Closeable {
    /** Moves on to the next entry, and gives its name; null at the archive's proper end. */
    @Nullable String next() throws IOException;

    boolean isFile();

    /** The present entry's content, from its start. */
    InputStream open() throws IOException;
  }

  private final StoredFile file;
  private final Codecs codecs;
  private final Path path;
  private final GlobPattern filter;

  /** Counts and the store tell entries apart by name. These are hashes, as names can be long. */
  private final Set<Long> names = new HashSet<>();

  private @Nullable Entries entries;
  private int seen;
  private String name = "";

  /** Opens an archive as it was listed. */
  public Archive(
      Path path,
      long length,
      long modificationTime,
      Configuration configuration,
      Codecs codecs,
      FormatOptions format)
      throws IOException {
    this.path = path;
    this.codecs = codecs;
    filter = new GlobPattern(Objects.requireNonNullElse(format.archivePathFilter(), "*"));
    file = new StoredFile(path, length, modificationTime, configuration);
  }

  /** The content of the next entry, or null if there is none. */
  public @Nullable FileContent next() throws IOException {
    try {
      if (entries == null) {
        entries =
            codecs.isZip(path) ? new ZipEntries(file) : new TarEntries(file, codecs.find(path));
      }
      for (String found = entries.next(); found != null; found = entries.next()) {
        if (++seen > MAX_ENTRIES) {
          throw tooManyEntries();
        }
        name = found.replaceFirst("^(\\.?/)+", "");
        if (entries.isFile() && !isHidden(name) && filter.matches(name)) {
          return content(entries);
        }
      }
      return null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException | ZstdException damage) {
      throw new IOException("The archive is damaged", damage);
    }
  }

  /** The path of that entry within the archive. */
  public String name() {
    return name;
  }

  /** As Spark's listing hides them. This also leaves out the __MACOSX that a Mac adds. */
  private static boolean isHidden(String name) {
    return Stream.of(name.split("[/\\\\]"))
        .anyMatch(
            part ->
                (part.startsWith("_") && !part.contains("="))
                    || (part.startsWith(".") && !part.equals("..")));
  }

  private FileContent content(Entries present) {
    if (Codecs.namesArchive(name)) {
      throw new UnreadableFileException(
          "It holds another archive, "
              + Wording.quote(name)
              + ". Unpack that, or leave it out with archivePathFilter.");
    } else if (!names.add(MurmurHash3.hash128x64(name.getBytes(UTF_8))[0])) {
      throw new UnreadableFileException("It holds two entries named " + Wording.quote(name) + ".");
    }
    Codecs.Decompressor decompressor = codecs.named(name.toLowerCase(Locale.ROOT));
    return new FileContent(
        name.substring(name.lastIndexOf('/') + 1),
        () -> decompressor == null ? present.open() : decompressor.open(present.open()));
  }

  static UnreadableFileException tooManyEntries() {
    return new UnreadableFileException(
        "An archive may have "
            + Display.number(MAX_ENTRIES)
            + " entries, listed in 16 MiB. Unpack this one.");
  }

  @Override
  public void close() throws IOException {
    Entries open = entries;
    try (file;
        open) {
      entries = null;
    }
  }
}
