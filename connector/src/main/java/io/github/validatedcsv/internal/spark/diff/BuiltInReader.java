package io.github.validatedcsv.internal.spark.diff;

import com.univocity.parsers.csv.CsvParser;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.spark.bridge.ScalaInterop;
import io.github.validatedcsv.internal.spark.bridge.Split;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.execution.datasources.CodecStreams;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.csv.CSVFileFormat;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** Spark's own CSV reader, with the line on which each of its records starts. */
final class BuiltInReader implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Function1<PartitionedFile, scala.collection.Iterator<InternalRow>> reader;
  private final CSVOptions options;

  /** The rows have these columns, and then the text of a malformed record. */
  BuiltInReader(
      SparkSession session,
      StructType columns,
      Map<String, String> given,
      Configuration hadoopConf) {
    Map<String, String> settings =
        ReadOptions.overlay(
            given,
            Map.of("mode", "PERMISSIVE", "columnNameOfCorruptRecord", "validatedcsv_malformed"));
    StructType all = columns.add("validatedcsv_malformed", DataTypes.StringType);
    reader =
        new CSVFileFormat()
            .buildReaderWithPartitionValues(
                session,
                all,
                new StructType(),
                all,
                ScalaInterop.seq(List.of()),
                ScalaInterop.scalaMap(settings),
                hadoopConf);
    options =
        new CSVOptions(
            ScalaInterop.scalaMap(settings),
            false,
            session.conf().get("spark.sql.session.timeZone"));
  }

  scala.collection.Iterator<InternalRow> rows(Split file) {
    return reader.apply(file.file());
  }

  String separator() {
    return options.delimiter();
  }

  /** The reader does not tell its lines, so the file is divided a second time as it divides it. */
  PrimitiveIterator.OfLong lines(Split file, Configuration hadoopConf) {
    Reader text =
        new InputStreamReader(
            CodecStreams.createInputStreamWithCloseResource(hadoopConf, file.path()),
            Charset.forName(options.charset()));
    return (options.multiLine() ? ofRecords(text) : ofLines(text))
        .skip(options.headerFlag() ? 1 : 0)
        .iterator();
  }

  private LongStream ofLines(Reader text) {
    Stream<String> lines =
        options.lineSeparator().isEmpty()
            ? new BufferedReader(text).lines()
            : new Scanner(text).useDelimiter(Pattern.quote(options.lineSeparator().get())).tokens();
    AtomicLong number = new AtomicLong();
    return lines
        .mapToLong(
            line ->
                number.incrementAndGet()
                    * (line.trim().isEmpty()
                            || (options.isCommentSet() && line.charAt(0) == options.comment())
                        ? 0
                        : 1))
        .filter(line -> line > 0);
  }

  private LongStream ofRecords(Reader text) {
    CsvParser parser = new CsvParser(options.asParserSettings());
    parser.beginParsing(options.lineSeparator().isEmpty() ? withLineFeeds(text) : text);
    return Stream.generate(parser::parseNext)
        .takeWhile(Objects::nonNull)
        .mapToLong(
            fields ->
                parser.getContext().currentLine()
                    - Stream.of(fields)
                        .mapToLong(field -> StringUtils.countMatches(field, '\n'))
                        .sum());
  }

  /** The parser counts only one kind of line end, and a file may have another within its values. */
  private static Reader withLineFeeds(Reader text) {
    LineNumberReader lines = new LineNumberReader(text);
    return new Reader() {
      @Override
      public int read(char[] target, int offset, int length) throws IOException {
        int count = 0;
        // Only its method for single characters turns every line end into a line feed.
        for (int next; count < length && (next = lines.read()) >= 0; ) {
          target[offset + count++] = (char) next;
        }
        return count == 0 ? -1 : count;
      }

      @Override
      public void close() throws IOException {
        lines.close();
      }
    };
  }
}
