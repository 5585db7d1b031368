package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.contract.ConnectorColumn;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.decode.ValueKinds;
import io.github.validatedcsv.internal.header.ColumnNames;
import io.github.validatedcsv.internal.header.FileHead;
import io.github.validatedcsv.internal.header.HeaderBinder;
import io.github.validatedcsv.internal.input.Codecs;
import io.github.validatedcsv.internal.input.FileContent;
import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.read.FileFailures;
import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Names the columns from the first file that has any and, under inferSchema, types them. */
public final class SchemaInference {
  private SchemaInference() {}

  /** Gives nothing if there are no files. */
  public static Optional<StructType> infer(
      SparkSession session,
      ReadOptions options,
      Configuration configuration,
      List<FileStatus> files) {
    if (options.singleVariantColumn().isPresent()) {
      return options
          .singleVariantColumn()
          .map(name -> new StructType().add(name, DataTypes.VariantType));
    }
    if (files.isEmpty()) {
      return Optional.empty();
    }
    StructType strings = strings(firstHead(options, configuration, files), options);
    if (!options.inferSchema() || strings.isEmpty()) {
      return Optional.of(strings);
    }
    ValueKinds.Preferences preferences = preferences(session, options);
    List<String> names = List.of(strings.fieldNames());
    TextPass.Surveys<ColumnSurvey> surveys =
        column -> {
          ValueOptions values = options.values(names.get(column));
          return new ColumnSurvey(values, new ValueKinds(values, preferences));
        };
    StructType typed = new StructType();
    for (ColumnSurvey survey :
        new TextPass(session, options, configuration, files, strings).run(surveys).columns) {
      String name = names.get(typed.size());
      typed = typed.add(name, survey.evidence.type(options.values(name), preferences));
    }
    return Optional.of(typed);
  }

  /** A string column for each of a file's. */
  static StructType strings(Optional<FileHead> head, ReadOptions options) {
    return Schemas.struct(
        head.stream()
            .flatMap(found -> ColumnNames.of(found, options).stream())
            .map(name -> DataTypes.createStructField(name, DataTypes.StringType, true)));
  }

  /** The head of the first file that has a record. */
  static Optional<FileHead> firstHead(
      ReadOptions options, Configuration configuration, List<FileStatus> files) {
    Codecs codecs = new Codecs(configuration);
    // Listings come in no fixed order, and the schema must not depend on it.
    for (FileStatus file :
        files.stream().sorted(Comparator.comparing(FileStatus::getPath)).toList()) {
      try (FileContent content =
          new FileContent(
              file.getPath(), file.getLen(), file.getModificationTime(), configuration, codecs)) {
        content.readPrefix(options.ignoreCorruptFiles());
        Optional<FileHead> head =
            HeaderBinder.headOf(new TextFile(content, options.format()), options);
        if (head.isPresent()) {
          checkNames(head.get(), options);
          return head;
        }
      } catch (IOException | UnreadableFileException failure) {
        FileFailures.throwUnlessIgnored(failure, ListedFile.unpartitioned(file).uri(), options);
      }
    }
    return Optional.empty();
  }

  private static void checkNames(FileHead head, ReadOptions options) {
    UnreadableFileException problem = head.problem();
    if (problem != null) {
      throw problem;
    }
    List<String> names = ColumnNames.of(head, options);
    if (names.stream().anyMatch(name -> name.contains("\uFFFD") || name.contains("\0"))) {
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
  }

  private static ValueKinds.Preferences preferences(SparkSession session, ReadOptions options) {
    boolean hasTime =
        Boolean.parseBoolean(session.conf().get("spark.sql.timeType.enabled", "false"));
    return new ValueKinds.Preferences(
        options.preferDate(),
        session.conf().get("spark.sql.timestampType").equalsIgnoreCase("TIMESTAMP_NTZ"),
        hasTime && !session.version().startsWith("4.0.") ? DataType.fromDDL("TIME(6)") : null);
  }
}
