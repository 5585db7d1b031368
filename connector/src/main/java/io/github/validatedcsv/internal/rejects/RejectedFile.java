package io.github.validatedcsv.internal.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.contract.FormatOptions;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.contract.RejectsForm;
import io.github.validatedcsv.internal.input.Codecs;
import io.github.validatedcsv.internal.input.FileBody;
import io.github.validatedcsv.internal.input.FileContent;
import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.token.Dialect;
import io.github.validatedcsv.internal.token.LeadingRecords;
import io.github.validatedcsv.internal.token.RecordShape;
import io.github.validatedcsv.internal.token.Syntax;
import io.github.validatedcsv.internal.token.TextWindow;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** One version of a source file, as a store knows it. */
final class RejectedFile {
  final String uri;
  final long modified;
  final long records;
  final long characters;
  final boolean wholeRejected;

  /** The sender's name of each field, and the read's. A store of release 0.1.0 has neither. */
  final List<String> header;

  final List<String> columns;
  final Syntax syntax;

  /** The cell for a column that a record rightly lacks. */
  final String absent;

  private final Configuration hadoopConf;
  private @Nullable FileContent content;
  private @Nullable FileBody body;
  private boolean gone;
  private long countedTo;
  private long lines;

  RejectedFile(Row summary, Configuration hadoopConf) {
    this.hadoopConf = hadoopConf;
    uri = summary.getString(0);
    modified = summary.getLong(1);
    Row layout = summary.getStruct(2);
    boolean known = layout != null && !layout.isNullAt(0);
    header = known ? layout.getList(0) : List.of();
    columns = known ? layout.getList(1) : List.of();
    Map<String, String> dialect = new HashMap<>(known ? layout.getJavaMap(2) : Map.of());
    absent = Boolean.parseBoolean(dialect.remove("hasDefaults")) ? RejectsForm.DEFAULT : "";
    isRejects = Boolean.parseBoolean(dialect.remove("rejects"));
    FormatOptions format = ReadOptions.parse(dialect, Map.of()).format();
    syntax =
        new Syntax(
            format, Objects.requireNonNullElse(format.separator(), ","), Syntax.EmptyRows.KEEP);
    wholeRejected = summary.getBoolean(3);
    records = summary.getLong(4);
    characters = summary.getLong(5);
  }

  /** Whether it is itself a file of rejects that came back. */
  private final boolean isRejects;

  /** Its name, after that of its archive if it has one. */
  String name() {
    int archive = uri.indexOf("!/");
    return Wording.fileName(
        uri.substring(uri.lastIndexOf('/', archive < 0 ? uri.length() : archive) + 1));
  }

  /** The fields of a record. One whose quoting is broken is divided at every separator. */
  List<String> fields(String record) {
    List<String> fields;
    try {
      fields = parsed(record);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    if (Boolean.TRUE.equals(syntax.format().trailingSeparator())
        && fields.size() > 1
        && fields.get(fields.size() - 1).isEmpty()) {
      fields.remove(fields.size() - 1);
    }
    if (isRejects) {
      fields.replaceAll(cell -> RejectsForm.isProtected(cell) ? cell.substring(1) : cell);
    }
    return fields;
  }

  private List<String> parsed(String record) throws IOException {
    int width = header.size() + (Boolean.TRUE.equals(syntax.format().trailingSeparator()) ? 1 : 0);
    int overflow = columns.indexOf(Objects.toString(syntax.format().overflowColumn(), "\0"));
    TextWindow window =
        new TextWindow(new ByteArrayInputStream(record.getBytes(UTF_8))::read, syntax);
    LeadingRecords reader =
        new LeadingRecords(
            window,
            syntax,
            new RecordShape(header.isEmpty() ? 0 : width, overflow, () -> Dialect.UNKNOWN, null));
    if (reader.next() && reader.flaw() == null && reader.fieldCount() > width) {
      // Read again with no width, which keeps the fields past it.
      reader =
          new LeadingRecords(
              new TextWindow(new ByteArrayInputStream(record.getBytes(UTF_8))::read, syntax),
              syntax,
              0);
      reader.next();
    }
    return new ArrayList<>(
        reader.flaw() == null
            ? reader.fields()
            : List.of(
                StringUtils.splitByWholeSeparatorPreserveAllTokens(record, syntax.separator())));
  }

  /**
   * The line at an offset, by counting in the file if that is still as it was. Offsets must ascend.
   */
  String lineAt(long offset) {
    try {
      if (body == null && !gone) {
        open();
      }
      if (body == null) {
        return "byte " + offset;
      }
      lines += body.countLines(countedTo, offset);
      countedTo = offset;
      return String.valueOf(lines + 1);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void open() throws IOException {
    Path path = new Path(URI.create(uri));
    FileSystem fileSystem = path.getFileSystem(hadoopConf);
    FileStatus status = fileSystem.exists(path) ? fileSystem.getFileStatus(path) : null;
    Codecs codecs = new Codecs(hadoopConf, syntax.format());
    gone = status == null || status.getModificationTime() != modified || codecs.isCompressed(path);
    if (status != null && !gone) {
      content = new FileContent(path, status.getLen(), modified, hadoopConf, codecs);
      content.readPrefix(false);
      TextFile file = new TextFile(content, syntax.format());
      countedTo = file.start();
      body = new FileBody(file, syntax, countedTo);
    }
  }

  void close() {
    FileContent open = content;
    try (open) {
      content = null;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
