package io.github.validatedcsv.internal.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.jspecify.annotations.Nullable;

/** Chooses a file's decompressor by its extension, as Spark does. */
public final class Codecs {
  private static final Pattern ARCHIVE =
      Pattern.compile(".*\\.(zip|7z|xz|tgz|tar|tar\\.gz|xlsx)", Pattern.DOTALL);

  private static final int BUFFER_BYTES = 64 << 10;

  /** Wraps a file's bytes to give its content. */
  interface Decompressor {
    InputStream open(InputStream compressed) throws IOException;
  }

  private final CompressionCodecFactory factory;

  public Codecs(Configuration configuration) {
    factory = new CompressionCodecFactory(configuration);
  }

  public boolean isCompressed(Path path) {
    return find(path) != null;
  }

  @Nullable Decompressor find(Path path) {
    String name = path.getName().toLowerCase(Locale.ROOT);
    if (ARCHIVE.matcher(name).matches()) {
      return compressed -> {
        throw new IOException(
            "This kind of archive is not read: unpack it, or compress each file with gzip or zstd");
      };
    }
    // Hadoop's codecs for these three pass over some damage, or need a native library.
    if (name.matches("(?s).*\\.zstd?")) {
      return ZstdFrames::new;
    } else if (name.matches("(?s).*\\.gz(ip)?")) {
      return compressed ->
          new GzipCompressorInputStream(new BufferedInputStream(compressed, BUFFER_BYTES), true);
    } else if (name.endsWith(".bz2")) {
      return compressed ->
          new BZip2CompressorInputStream(new BufferedInputStream(compressed, BUFFER_BYTES), true);
    }
    CompressionCodec codec = factory.getCodec(path);
    if (codec instanceof SnappyCodec || codec instanceof Lz4Codec) {
      return compressed -> new BlockStream(compressed, codec.createDecompressor());
    }
    return codec == null ? null : codec::createInputStream;
  }
}
