package io.github.validatedcsv.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.token.TextWindow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import org.jspecify.annotations.Nullable;

/**
 * Text in any other charset. Each undecodable unit becomes a byte that is not UTF-8, so that the
 * tokenizer flags its record as it would in a UTF-8 file.
 *
 * <p>When the text must be traced, decoding pauses on both sides of whatever may be a line end, and
 * notes how far the file and the text have got.
 */
final class TranscodedText implements SourceText {
  private static final int BLOCK = 16 << 10;
  private static final byte UNDECODABLE = (byte) 0xFF;

  private final InputStream stream;
  private final int unit;
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final ByteBuffer source = ByteBuffer.allocate(BLOCK).limit(0);
  private final CharBuffer characters;
  private final ByteBuffer text;
  private final boolean @Nullable [] lineEndBytes;
  private final SourceTrail trail;
  private long textBefore;
  private boolean ended;

  /** With {@code lineEndBytes} null, the text cannot be traced. */
  TranscodedText(
      InputStream stream, long start, TextEncoding encoding, boolean @Nullable [] lineEndBytes) {
    this.stream = stream;
    this.lineEndBytes = lineEndBytes;
    unit = encoding.unit();
    decoder = encoding.charset().newDecoder();
    characters = CharBuffer.allocate((int) Math.ceil(decoder.maxCharsPerByte()) * BLOCK + 16);
    text = ByteBuffer.allocate(characters.capacity() * 3).limit(0);
    trail = new SourceTrail(start);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (!text.hasRemaining()) {
      if (ended) {
        return -1;
      }
      decodeBlock();
    }
    int count = Math.min(length, text.remaining());
    text.get(target, offset, count);
    return count;
  }

  private void decodeBlock() throws IOException {
    source.compact();
    int count = stream.read(source.array(), source.position(), source.remaining());
    ended = count < 0;
    int end = source.position() + Math.max(count, 0);
    source.position(0);
    textBefore += text.limit();
    text.clear();
    if (lineEndBytes != null) {
      byte[] bytes = source.array();
      for (int index = 0; index < end && !ended; index++) {
        if (lineEndBytes[bytes[index] & 0xFF]) {
          int unitStart = index - index % unit;
          decodeTo(unitStart, false);
          decodeTo(Math.min(unitStart + unit, end), false);
        }
      }
    }
    decodeTo(end, ended);
    text.flip();
  }

  private void decodeTo(int end, boolean last) {
    int start = source.position();
    source.limit(Math.max(end, start));
    while (decoder.decode(source, characters, last).isError()) {
      encodeCharacters();
      text.put(UNDECODABLE);
      // One unit only: a decoder's own count can take in the separator or line end that follows.
      source.position(Math.min(source.position() + unit, source.limit()));
    }
    if (last) {
      decoder.flush(characters);
    }
    encodeCharacters();
    if (lineEndBytes != null) {
      trail.add(source.array(), start, source.position(), textBefore + text.position());
    }
  }

  private void encodeCharacters() {
    characters.flip();
    while (encoder.reset().encode(characters, text, true).isError()) {
      characters.get();
      text.put(UNDECODABLE);
    }
    characters.clear();
  }

  @Override
  public void release(long position) {
    trail.release(position);
  }

  @Override
  public long offsetOf(long position) {
    return trail.offsetOf(position);
  }

  @Override
  public byte[] originalBytes(TextWindow window, int from, int to) {
    return trail.bytes(window.positionOf(from), window.positionOf(to));
  }
}
