package io.github.validatedcsv.internal.quarantine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.validatedcsv.error.FaultCode;
import io.github.validatedcsv.internal.wording.Fault;
import io.github.validatedcsv.quarantine.QuarantineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private static final List<Fault> FAULTS =
      List.of(new Fault(FaultCode.INVALID_VALUE, "qty", null, "two", "is not an INT"));

  private final Configuration configuration = new Configuration();
  @TempDir private Path directory;
  private Store store;

  @BeforeEach
  void createStore() throws IOException {
    store = new Store(directory.toString(), "settings");
    store.prepare(configuration);
  }

  /** Stores outlive releases: neither the names nor the lines may change within format 1. */
  @Test
  void formatOneIsPinned() throws IOException {
    store("1,two\n\"é\"");

    assertThat(directory.resolve("_FORMAT")).hasContent("validatedcsv-quarantine 1");
    assertThat(directory.resolve("648cb597a7e6cd93075db0424d8aca6e-cde0fb0dec1400c5-3.json"))
        .usingCharset(UTF_8)
        .hasContent(
            """
            {"file":"file:///in/a.csv","offset":42,"record":"1,two\\n\\"é\\"",\
            "reason":"qty: \\"two\\" is not an INT","errors":[{"code":"INVALID_VALUE",\
            "column":"qty","rule":null,"value":"two","message":"qty: \\"two\\" is not an INT"}],\
            "file_modified":"1970-01-01T00:00:01.500Z","settings":"cde0fb0dec1400c5"}
            """);
  }

  @Test
  void undecodableBytesAreKeptAndTheLineStaysUtf8() throws IOException {
    byte[] latin = "café".getBytes(ISO_8859_1);
    try (CellWriter cell = openCell()) {
      cell.write(0, 0, new String(latin, UTF_8).getBytes(UTF_8), FAULTS, latin);
      cell.publish();
    }

    assertThat(storedLines())
        .singleElement()
        .asString()
        .contains("caf\ufffd", "\"bytes\":\"Y2Fm6Q==\"");
  }

  @Test
  void anyTextReadsBackAsJson() throws IOException {
    Random random = new Random(1);
    int[] alphabet = "\"\\\n\r\t\0\037\177a,é€😀".codePoints().toArray();
    List<String> texts = new ArrayList<>();
    try (CellWriter cell = openCell()) {
      for (int index = 0; index < 300; index++) {
        int length = random.nextInt(index % 50 == 0 ? 100_000 : 300);
        int[] picks = random.ints(length, 0, alphabet.length).map(pick -> alphabet[pick]).toArray();
        texts.add(new String(picks, 0, length));
        byte[] record = texts.get(index).getBytes(UTF_8);
        Fault rule = new Fault(FaultCode.RULE_VIOLATION, null, texts.get(index), null, "is false");
        cell.write(index, 0, record, List.of(FAULTS.get(0), rule), null);
      }
      cell.publish();
    }

    List<String> lines = storedLines();
    assertThat(lines).hasSameSizeAs(texts);
    ObjectMapper json = new ObjectMapper();
    for (int index = 0; index < lines.size(); index++) {
      JsonNode record = json.readTree(lines.get(index));
      assertThat(record.get("record").asText()).isEqualTo(texts.get(index));
      assertThat(record.at("/errors/1/rule").asText()).isEqualTo(texts.get(index));
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void filesGetHadoopsUmask() throws IOException {
    configuration.set("fs.permissions.umask-mode", "077");
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    store("1,two");

    Path file =
        directory.toFile().listFiles((parent, name) -> name.endsWith("-3.json"))[0].toPath();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void anUnpublishedCellLeavesNothing() throws IOException {
    try (CellWriter cell = openCell()) {
      cell.write(0, 0, new byte[] {'x'}, FAULTS, null);
    }

    assertThat(storedLines()).isEmpty();
    assertThat(directory.resolve("_staging")).isEmptyDirectory();
  }

  @Test
  void concurrentWritersLeaveOneCopyAndNoChecksumFile() throws IOException {
    IntStream.range(0, 12).parallel().forEach(writer -> store("1,two"));

    assertThat(storedLines()).hasSize(1);
    assertThat(directory).isDirectoryNotContaining("glob:**.crc");
    assertThat(directory.resolve("_staging")).isEmptyDirectory();
  }

  @Test
  void whereRenameDoesNotReplaceACopyStandsAndAStaleFileGoes() throws IOException {
    configuration.set("fs.file.impl", NeverReplacing.class.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    store("old");
    store("newer");
    store("newer");

    assertThat(storedLines()).singleElement().asString().contains("newer");
    assertThat(directory.resolve("_staging")).isEmptyDirectory();
  }

  @Test
  void aStoreOfAnotherFormatIsRefused() throws IOException {
    Files.writeString(directory.resolve("_FORMAT"), "validatedcsv-quarantine 2\n");

    assertThatThrownBy(() -> store.prepare(configuration))
        .hasMessageContainingAll("quarantinePath", "validatedcsv-quarantine 2");
  }

  @Test
  void onlyLongAbandonedFilesAreRemoved() throws IOException {
    Path live = Files.createFile(directory.resolve("_staging/live"));
    Path abandoned = Files.createFile(directory.resolve("_staging/abandoned"));
    Files.setLastModifiedTime(abandoned, FileTime.fromMillis(1000));

    store.prepare(configuration);

    assertThat(live).exists();
    assertThat(abandoned).doesNotExist();
  }

  @Test
  void aFailedWriteIsNotAnIoException() throws IOException {
    Files.delete(directory.resolve("_staging"));
    Files.createFile(directory.resolve("_staging"));

    assertThatThrownBy(() -> store("x"))
        .isInstanceOf(QuarantineException.class)
        .hasMessageContaining("quarantinePath");
  }

  private CellWriter openCell() {
    return store.openCell(configuration, "file:///in/a.csv", 99, 1500, 3);
  }

  private void store(String record) {
    try (CellWriter cell = openCell()) {
      cell.write(42, 0, record.getBytes(UTF_8), FAULTS, null);
      cell.publish();
    }
  }

  private List<String> storedLines() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.filter(name -> name.toString().endsWith(".json")).toList()) {
        all.append(Files.readString(file));
      }
    }
    return all.toString().lines().filter(line -> !line.isEmpty()).toList();
  }

  /** Renames as HDFS and S3A do. */
  public static final class NeverReplacing extends RawLocalFileSystem {
    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      return !exists(to) && super.rename(from, to);
    }
  }
}
