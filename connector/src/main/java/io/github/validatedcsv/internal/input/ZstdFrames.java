package io.github.validatedcsv.internal.input;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;

/** Zstandard. The library's own stream takes a cut within a later frame for the end of the data. */
final class ZstdFrames extends BulkInputStream {
  private static final int BUFFER_BYTES = 64 << 10;

  private final ReadableByteChannel source;
  private final ZstdDecompressCtx context = new ZstdDecompressCtx();
  private final ByteBuffer compressed = ByteBuffer.allocateDirect(BUFFER_BYTES).limit(0);
  private final ByteBuffer plain = ByteBuffer.allocateDirect(BUFFER_BYTES).limit(0);
  private boolean betweenFrames = true;

  ZstdFrames(InputStream source) {
    this.source = Channels.newChannel(source);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (!plain.hasRemaining()) {
      boolean ended = false;
      if (!compressed.hasRemaining()) {
        ended = source.read(compressed.clear()) < 0;
        compressed.flip();
      }
      if (ended && betweenFrames) {
        return -1;
      }
      betweenFrames = context.decompressDirectByteBufferStream(plain.clear(), compressed);
      if (!plain.flip().hasRemaining() && ended && !betweenFrames) {
        throw new EOFException("The data ends within a Zstandard frame");
      }
    }
    int count = Math.min(length, plain.remaining());
    plain.get(target, offset, count);
    return count;
  }

  @Override
  public void close() {
    context.close();
  }
}
