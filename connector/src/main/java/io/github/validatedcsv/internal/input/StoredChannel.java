package io.github.validatedcsv.internal.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.function.Supplier;

/** A stored file as the channel that a zip library reads, with a limit on what it may take. */
final class StoredChannel implements SeekableByteChannel {
  private static final int BUFFER_BYTES = 64 << 10;

  private final StoredFile file;
  private final Supplier<RuntimeException> pastLimit;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private long bufferStart;
  private int buffered;
  private long position;
  private long allowance;

  StoredChannel(StoredFile file, long limit, Supplier<RuntimeException> pastLimit) {
    this.file = file;
    this.allowance = limit;
    this.pastLimit = pastLimit;
  }

  void liftLimit() {
    allowance = Long.MAX_VALUE;
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    if (position >= size()) {
      return -1;
    } else if (position < bufferStart || position >= bufferStart + buffered) {
      // Whole blocks, as the directory is sought backwards a byte at a time.
      buffered = 0;
      bufferStart = position - position % BUFFER_BYTES;
      buffered = file.open(bufferStart, FileContent.END, 0).readNBytes(buffer, 0, BUFFER_BYTES);
    }
    int count = (int) Math.min(target.remaining(), bufferStart + buffered - position);
    target.put(buffer, (int) (position - bufferStart), count);
    position += count;
    allowance -= count;
    if (allowance < 0) {
      throw pastLimit.get();
    }
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long offset) throws IOException {
    if (offset < 0) {
      throw new IOException("The archive is damaged");
    }
    position = offset;
    return this;
  }

  @Override
  public long size() {
    return file.length();
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  /** The file is closed by whoever opened it. */
  @Override
  public void close() {}
}
