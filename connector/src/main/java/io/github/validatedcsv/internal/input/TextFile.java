package io.github.validatedcsv.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.contract.FormatOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file as text. Its byte-order mark decides the charset, or else the option does. */
public final class TextFile {
  private final FileContent content;
  private final FormatOptions format;
  private final TextEncoding encoding;
  private final long start;
  private boolean @Nullable [] lineEndBytes;

  public TextFile(FileContent content, FormatOptions format) throws IOException {
    this.content = content;
    this.format = format;
    ByteOrderMark mark =
        BOMInputStream.builder()
            .setInputStream(content.open(0, FileContent.END, 0))
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get()
            .getBOM();
    encoding = TextEncoding.named(mark == null ? format.encoding() : mark.getCharsetName());
    start = mark == null ? 0 : mark.length();
  }

  /** The same file under other options. */
  public TextFile under(FormatOptions other) throws IOException {
    return new TextFile(content, other);
  }

  public FormatOptions format() {
    return format;
  }

  public Origin origin() {
    return content.origin();
  }

  public Charset charset() {
    return encoding.charset();
  }

  /** The offset at which the text starts. */
  public long start() {
    return start;
  }

  /** The offset at which it ends, or {@link FileContent#END} if that is not known. */
  public long end() {
    return content.length();
  }

  /** Whether reading can begin anywhere but at the start. */
  public boolean isSplittable() {
    return !content.isCompressed()
        && !format.escapeUnquoted()
        && encoding.findsLinesAnywhere(format.lineSeparator());
  }

  /** The start of the code unit that holds an offset. */
  long align(long offset) {
    return offset - Math.floorMod(offset, encoding.unit());
  }

  /**
   * The text of a range.
   *
   * @param expectedEnd how far the caller expects to read, which sizes requests to object stores
   * @param traced whether offsets and original bytes will be asked for
   */
  public SourceText open(long from, long to, long expectedEnd, boolean traced) {
    InputStream stream = content.open(from, to, expectedEnd);
    if (encoding.charset().equals(UTF_8)) {
      return new Utf8Text(stream, from);
    }
    if (traced && lineEndBytes == null) {
      lineEndBytes = encoding.lineEndBytes(format.lineSeparator());
    }
    return new TranscodedText(stream, from, encoding, traced ? lineEndBytes : null);
  }
}
