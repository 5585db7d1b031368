package io.github.validatedcsv.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.contract.FormatOptions;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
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

/** Chooses a file's decompressor by its extension, as Spark does, or else by the option. */
public final class Codecs {
  private static final Pattern ARCHIVE =
      Pattern.compile("(?s).*\\.(zip|tgz|tar|tar\\.(gz|bz2|zst))");
  private static final Pattern UNSUPPORTED = Pattern.compile("(?s).*\\.(7z|rar|xz|xlsx)");

  /** How the files of a codec begin, with a character for each byte. */
  private static final Map<String, Pattern> SIGNATURES =
      Map.of(
          "gzip", Pattern.compile("\\x1F\\x8B\\x08"),
          "zip", Pattern.compile("PK\\x03\\x04"),
          "zstd", Pattern.compile("\\x28\\xB5\\x2F\\xFD"),
          "bzip2", Pattern.compile("BZh[1-9]1AY&SY"),
          "tar", Pattern.compile("(?s).{256}\\x00ustar"));

  private static final int BUFFER_BYTES = 64 << 10;

  /** Wraps a file's bytes to give its content. */
  interface Decompressor {
    InputStream open(InputStream compressed) throws IOException;
  }

  private final CompressionCodecFactory factory;

  private final FormatOptions format;

  public Codecs(Configuration configuration, FormatOptions format) {
    factory = new CompressionCodecFactory(configuration);
    this.format = format;
  }

  /** Whether a file can be read only from its start. */
  public boolean isCompressed(Path path) {
    return isArchive(path) || find(path) != null;
  }

  public boolean isArchive(Path path) {
    return namesArchive(name(path));
  }

  static boolean namesArchive(String name) {
    return ARCHIVE.matcher(name.toLowerCase(Locale.ROOT)).matches();
  }

  boolean isZip(Path path) {
    return name(path).endsWith(".zip");
  }

  /** The file's name, with the extension that it would have if it said what the option says. */
  private String name(Path path) {
    String name = path.getName().toLowerCase(Locale.ROOT);
    boolean says = format.compression() == null || namesArchive(name) || named(name) != null;
    return says ? name : name + "." + format.compression();
  }

  @Nullable Decompressor find(Path path) {
    return named(name(path));
  }

  /** Refuses content that is compressed although nothing says so, before it is taken for text. */
  static void refuseIfCompressed(byte[] start, int length, boolean optionApplies) {
    String bytes = new String(start, 0, Math.min(length, 270), ISO_8859_1);
    SIGNATURES.forEach(
        (codec, signature) -> {
          if (signature.matcher(bytes).lookingAt()) {
            throw new UnreadableFileException(
                "The content is "
                    + codec
                    + " data, which the name does not say."
                    + (optionApplies
                        ? " Rename the file, or set readCompression=" + codec + "."
                        : " Unpack it first."));
          }
        });
  }

  /** The decompressor that a name in lower case calls for. */
  @Nullable Decompressor named(String name) {
    if (UNSUPPORTED.matcher(name).matches()) {
      return compressed -> {
        throw new IOException(
            "This kind of archive is not read: unpack it, or use zip, tar, gzip or zstd");
      };
    }
    // Hadoop's codecs for these three pass over some damage, or need a native library.
    if (name.matches("(?s).*\\.zstd?")) {
      return ZstdFrames::new;
    } else if (name.matches("(?s).*\\.(gz|gzip|tgz)")) {
      return compressed ->
          new GzipCompressorInputStream(new BufferedInputStream(compressed, BUFFER_BYTES), true);
    } else if (name.endsWith(".bz2")) {
      return compressed ->
          new BZip2CompressorInputStream(new BufferedInputStream(compressed, BUFFER_BYTES), true);
    }
    CompressionCodec codec = factory.getCodec(new Path(null, null, "/" + name));
    if (codec instanceof SnappyCodec || codec instanceof Lz4Codec) {
      return compressed -> new BlockStream(compressed, codec.createDecompressor());
    }
    return codec == null ? null : codec::createInputStream;
  }
}
