package io.github.validatedcsv.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.wording.Wording;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.GlobPattern;
import org.jspecify.annotations.Nullable;

/**
 * How a file's bytes divide into records and fields. A null means that the option is not set.
 *
 * @param quote empty when quoting is off
 * @param escape null when both dialects are read
 * @param comment empty when there are no comments
 * @param maxCharsPerColumn negative for no limit
 * @param trailingSeparator whether records end in one; null leaves that to each file
 * @param rejects whether the file is in the {@link RejectsForm}
 * @param compression the extension that stands for the codec of files whose names have none
 */
public record FormatOptions(
    @Nullable String separator,
    String quote,
    @Nullable String escape,
    @Nullable String escapeOfEscape,
    @Nullable String unescapedQuoteHandling,
    String comment,
    @Nullable String lineSeparator,
    @Nullable Boolean multiLine,
    String encoding,
    boolean trimLeading,
    boolean trimTrailing,
    boolean keepBlankRows,
    int skipFooterRows,
    @Nullable String trailer,
    @Nullable String overflowColumn,
    int maxRecordBytes,
    int maxColumns,
    int maxCharsPerColumn,
    @Nullable Boolean trailingSeparator,
    boolean padShortRecords,
    boolean escapeUnquoted,
    @Nullable String compression,
    @Nullable String archivePathFilter,
    boolean rejects)
    implements Serializable {

  private static final int MEBIBYTE = 1 << 20;
  private static final int MAX_DELIMITER_BYTES = 60;
  private static final Pattern ESCAPE_SEQUENCE =
      Pattern.compile("\\\\(u\\p{XDigit}{4}|.?)", Pattern.DOTALL);

  private static final Map<String, String> EXTENSIONS =
      Map.of("gzip", "gz", "bzip2", "bz2", "zstd", "zst");

  static FormatOptions from(OptionValues values) {
    FormatOptions format =
        new FormatOptions(
            values.convert(
                "sep",
                "1 to 60 bytes, with a backslash only in \\t, \\b, \\f, \\\\ or \\uXXXX",
                text -> delimiter(unescape(text))),
            Objects.requireNonNullElse(values.character("quote"), "\""),
            values.character("escape"),
            values.character("charToEscapeQuoteEscaping"),
            values.choice(
                "unescapedQuoteHandling",
                "STOP_AT_DELIMITER",
                "STOP_AT_CLOSING_QUOTE",
                "BACK_TO_DELIMITER",
                "SKIP_VALUE",
                "RAISE_ERROR"),
            "\0".equals(values.text("comment"))
                ? "\0"
                : Objects.requireNonNullElse(values.character("comment"), ""),
            values.convert("lineSep", "1 to 60 bytes", FormatOptions::delimiter),
            values.flag("multiLine"),
            Objects.requireNonNullElse(
                values.convert(
                    "encoding",
                    "a charset that the JDK knows, such as UTF-8, windows-1252 or GBK",
                    text -> Charset.forName(text.strip()).name()),
                "UTF-8"),
            values.flag("ignoreLeadingWhiteSpace", false),
            values.flag("ignoreTrailingWhiteSpace", false),
            values.departs("blankRows", "skip", "keep"),
            values.whole("skipFooterRows", 0, 1_000_000, 0),
            values.convert(
                "trailer", "a regular expression", text -> Pattern.compile(text).pattern()),
            values.nonEmpty("overflowColumn"),
            values.whole("maxRecordBytes", 1, 256 * MEBIBYTE, 16 * MEBIBYTE),
            values.whole("maxColumns", 1, Integer.MAX_VALUE, 20480),
            values.whole("maxCharsPerColumn", -1, Integer.MAX_VALUE, -1),
            values.flag("trailingSeparator"),
            values.departs("shortRecords", "flag", "pad"),
            values.flag("escapeUnquoted", false),
            Optional.ofNullable(
                    values.choice(
                        "readCompression",
                        "gzip",
                        "bzip2",
                        "zstd",
                        "deflate",
                        "snappy",
                        "lz4",
                        "zip",
                        "tar",
                        "tgz",
                        "none"))
                .map(codec -> EXTENSIONS.getOrDefault(codec, codec))
                .orElse(null),
            values.convert(
                "archivePathFilter",
                "a glob such as *.csv",
                glob -> new GlobPattern(glob).hasWildcard() || !glob.isEmpty() ? glob : null),
            values.flag("rejects", false));
    String escape = Objects.requireNonNullElse(format.escape, "\\");
    if (format.escapeUnquoted
        && (!escape.matches("\\p{Punct}")
            || escape.equals(format.quote)
            || format.overflowColumn != null)) {
      values.fault(
          "escapeUnquoted needs an escape such as \\ that is not the quote, and no overflowColumn");
    }
    String separator = Objects.requireNonNullElse(format.separator, ",");
    if (!format.allowsSeparator(separator)) {
      values.fault(
          "sep " + Wording.quote(separator) + ", the quote and the line end must not overlap");
    }
    return format;
  }

  /** Whether fields can be told apart with this separator, given the quote and the line end. */
  public boolean allowsSeparator(String candidate) {
    List<String> lineEnds = lineSeparator == null ? List.of("\n", "\r") : List.of(lineSeparator);
    return (isLineEnd(candidate) || lineEnds.stream().noneMatch(candidate::contains))
        && (quote.isEmpty()
            || (!candidate.contains(quote) && lineEnds.stream().noneMatch(e -> e.contains(quote))));
  }

  public boolean isLineEnd(String text) {
    return lineSeparator == null ? text.matches("\n|\r\n?") : text.equals(lineSeparator);
  }

  /** The most bytes that a record of several lines may have; 0 if a record is always one line. */
  public int multiLineLimit() {
    if (multiLine == null) {
      return Math.min(MEBIBYTE, maxRecordBytes);
    }
    return multiLine ? maxRecordBytes : 0;
  }

  private static @Nullable String delimiter(String text) {
    return text.isEmpty() || text.getBytes(UTF_8).length > MAX_DELIMITER_BYTES ? null : text;
  }

  private static String unescape(String text) {
    return ESCAPE_SEQUENCE
        .matcher(text)
        .replaceAll(sequence -> Matcher.quoteReplacement(escaped(sequence.group(1))));
  }

  private static String escaped(String sequence) {
    if (sequence.length() > 1 && sequence.charAt(0) == 'u') {
      return Character.toString(Integer.parseInt(sequence.substring(1), 16));
    }
    return switch (sequence) {
      case "t" -> "\t";
      case "r" -> "\r";
      case "b" -> "\b";
      case "f" -> "\f";
      case "\\", "\"", "'" -> sequence;
      default -> throw new IllegalArgumentException("unknown escape sequence");
    };
  }
}
