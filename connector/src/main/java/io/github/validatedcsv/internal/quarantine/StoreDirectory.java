package io.github.validatedcsv.internal.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.wording.Wording;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The layout of a store. Spark's readers pass over the names that start with an underscore. */
record StoreDirectory(FileSystem fileSystem, Path root) {
  private static final String FORMAT_FILE = "_FORMAT";
  private static final String FORMAT = "validatedcsv-quarantine 1";
  private static final String STAGING = "_staging";

  /** Spark refuses to infer a schema from a directory that has no visible file. */
  private static final String PLACEHOLDER = "empty.json";

  private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

  static StoreDirectory open(Path path, Configuration configuration) throws IOException {
    FileSystem fileSystem = path.getFileSystem(configuration);
    Path root = fileSystem.makeQualified(path);
    // A file and its .crc twin are renamed in two steps, which concurrent writers can interleave.
    if (fileSystem instanceof ChecksumFileSystem checksummed) {
      fileSystem = checksummed.getRawFileSystem();
    }
    return new StoreDirectory(fileSystem, root);
  }

  void prepare() throws IOException {
    if (fileSystem.exists(new Path(root, FORMAT_FILE))) {
      checkFormat();
      removeAbandonedFiles();
    } else {
      put(FORMAT_FILE, FORMAT + "\n");
    }
    if (!fileSystem.exists(new Path(root, PLACEHOLDER))) {
      put(PLACEHOLDER, "\n");
    }
  }

  StagedFile stage(String name) throws IOException {
    Path staged = new Path(new Path(root, STAGING), UUID.randomUUID().toString());
    return new StagedFile(fileSystem, staged, new Path(root, name));
  }

  void put(String name, String content) throws IOException {
    StagedFile.makeDirectories(fileSystem, new Path(root, name).getParent());
    try (StagedFile file = stage(name)) {
      file.output().write(content.getBytes(UTF_8));
      file.publish();
    }
  }

  /** The entries of a directory, which need not exist. */
  List<FileStatus> list(Path directory) throws IOException {
    try {
      return List.of(fileSystem.listStatus(directory));
    } catch (FileNotFoundException absent) {
      return List.of();
    }
  }

  private void checkFormat() throws IOException {
    String found;
    try (InputStream in = fileSystem.open(new Path(root, FORMAT_FILE))) {
      found = new String(in.readNBytes(100), UTF_8).strip();
    }
    if (!found.equals(FORMAT)) {
      throw new IOException(
          "its format is "
              + Wording.quote(found)
              + ", and this release writes "
              + Wording.quote(FORMAT)
              + ". Upgrade validatedcsv, or use another directory");
    }
  }

  /** A killed executor leaves its staged file behind. */
  private void removeAbandonedFiles() throws IOException {
    long cutoff = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
    for (FileStatus file : list(new Path(root, STAGING))) {
      if (file.isFile() && file.getModificationTime() < cutoff) {
        fileSystem.delete(file.getPath(), false);
      }
    }
  }
}
