package io.github.validatedcsv.internal.input;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Hadoop's block framing for Snappy and LZ4. Hadoop's own stream takes a cut file or a failed read
 * for the end of the data, and allocates whatever size a damaged file claims.
 */
final class BlockStream extends BulkInputStream {
  private static final int MAX_BLOCK = 64 << 20;

  private final DataInputStream framed;
  private final Decompressor decompressor;
  private int leftInBlock;

  BlockStream(InputStream compressed, Decompressor decompressor) {
    this.framed = new DataInputStream(new BufferedInputStream(compressed));
    this.decompressor = decompressor;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (leftInBlock == 0) {
      framed.mark(1);
      if (framed.read() < 0) {
        return -1;
      }
      framed.reset();
      leftInBlock = readSize(Integer.MAX_VALUE);
    }
    int count;
    while ((count = decompressor.decompress(target, offset, Math.min(length, leftInBlock))) == 0) {
      byte[] chunk = new byte[readSize(MAX_BLOCK)];
      framed.readFully(chunk);
      decompressor.setInput(chunk, 0, chunk.length);
    }
    leftInBlock -= count;
    return count;
  }

  private int readSize(int limit) throws IOException {
    int size = framed.readInt();
    if (size < 0 || size > limit) {
      throw new IOException("The file is damaged, or not in the block format that Hadoop writes");
    }
    return size;
  }

  @Override
  public void close() throws IOException {
    decompressor.end();
    framed.close();
  }
}
