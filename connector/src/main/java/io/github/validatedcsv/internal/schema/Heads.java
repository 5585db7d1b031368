package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.contract.ConnectorColumn;
import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.header.ColumnNames;
import io.github.validatedcsv.internal.header.FileHead;
import io.github.validatedcsv.internal.header.HeaderBinder;
import io.github.validatedcsv.internal.input.FileContent;
import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.pass.PassRunner;
import io.github.validatedcsv.internal.read.FileFailures;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.read.SplitCursor;
import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Reads the heads of files for which no columns are declared. */
final class Heads {
  /** The names of a file's columns, and the first file in path order that has just those. */
  record Header(String file, List<String> names) implements Serializable {}

  private Heads() {}

  /** Listings come in no fixed order, and a schema must not depend on it. */
  static List<Split> inPathOrder(List<FileStatus> files) {
    return files.stream()
        .sorted(Comparator.comparing(FileStatus::getPath))
        .map(file -> Split.of(file, 0, file.getLen()))
        .toList();
  }

  /** What is found in the first file that gives anything. */
  static <T> Optional<T> first(
      List<Split> files, ReadOptions options, Configuration configuration, Look<T> look) {
    try (SplitCursor cursor = new SplitCursor(files, Set.of(), options, configuration)) {
      while (cursor.hasNext()) {
        try (FileContent content = cursor.next()) {
          if (content != null) {
            content.readPrefix(options.ignoreCorruptFiles());
            Optional<T> found =
                look.at(cursor.current().uri(), new TextFile(content, options.format()));
            if (found.isPresent()) {
              return found;
            }
          }
        } catch (IOException | UnreadableFileException failure) {
          FileFailures.throwUnlessIgnored(failure, cursor.current().uri(), options);
        }
      }
    } catch (IOException closing) {
      throw new UncheckedIOException(closing);
    }
    return Optional.empty();
  }

  /** Looks into one file. */
  interface Look<T> {
    Optional<T> at(String uri, TextFile file) throws IOException;
  }

  /** The names of the first file that has a record. */
  static List<String> firstNames(
      List<FileStatus> files, ReadOptions options, Configuration configuration) {
    return first(inPathOrder(files), options, configuration, (uri, file) -> names(file, options))
        .orElse(List.of());
  }

  /** The different headers of all files, in path order. The executors read them. */
  static List<Header> all(
      SparkSession session,
      ReadOptions options,
      Configuration configuration,
      List<FileStatus> files) {
    Contract none =
        Contract.of(session, options.byPositionOnly(), new StructType(), new StructType());
    PassRunner runner = new PassRunner(session, ReadPlan.of(none), configuration);
    List<Header[]> found =
        runner.collect(
            runner.tasks(files.stream().map(ListedFile::unpartitioned).toList()),
            Header[].class,
            (splits, conf) -> {
              List<Header> headers = new ArrayList<>();
              first(
                  splits.stream().filter(split -> split.start() == 0).toList(),
                  options,
                  conf,
                  (uri, file) -> {
                    names(file, options).ifPresent(names -> headers.add(new Header(uri, names)));
                    return Optional.empty();
                  });
              return distinct(headers.stream()).toArray(Header[]::new);
            });
    return distinct(found.stream().flatMap(Stream::of));
  }

  private static List<Header> distinct(Stream<Header> headers) {
    Map<List<String>, Header> firsts = new LinkedHashMap<>();
    headers
        .sorted(Comparator.comparing(Header::file))
        .forEachOrdered(it -> firsts.putIfAbsent(it.names, it));
    return List.copyOf(firsts.values());
  }

  static List<String> union(List<Header> headers, ReadOptions options) {
    return headers.stream()
        .map(Header::names)
        .reduce((known, further) -> ColumnNames.union(known, further, options))
        .orElse(List.of());
  }

  private static Optional<List<String>> names(TextFile file, ReadOptions options)
      throws IOException {
    return HeaderBinder.headOf(file, options).map(head -> checkedNames(head, options));
  }

  private static List<String> checkedNames(FileHead head, ReadOptions options) {
    UnreadableFileException problem = head.problem();
    if (problem != null) {
      throw problem;
    }
    List<String> names = ColumnNames.of(head, options);
    if (names.stream().anyMatch(ColumnNames::isUndecoded)) {
      throw new UnreadableFileException("The header does not decode as text: set encoding.");
    }
    List<String> reserved =
        names.stream().filter(name -> ConnectorColumn.named(name, options).isPresent()).toList();
    if (!reserved.isEmpty()) {
      throw new UnreadableFileException(
          ("The header has " + Wording.list(reserved) + ", which the reader would fill itself.")
              + " Declare a schema with other names, and map them with header.<column>; or rename"
              + " the reader's with columnNameOfCorruptRecord and its like.");
    }
    return names;
  }
}
