package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.contract.ConnectorColumns;
import io.github.validatedcsv.internal.contract.Contract;
import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.decode.ValueKinds;
import io.github.validatedcsv.internal.header.ColumnNames;
import io.github.validatedcsv.internal.header.FileHead;
import io.github.validatedcsv.internal.header.HeaderBinder;
import io.github.validatedcsv.internal.input.Codecs;
import io.github.validatedcsv.internal.input.FileContent;
import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.pass.PassRunner;
import io.github.validatedcsv.internal.read.FileFailures;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.ListedFile;
import io.github.validatedcsv.internal.spark.bridge.Task;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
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
    List<String> names = names(options, configuration, files);
    List<DataType> types = Collections.nCopies(names.size(), DataTypes.StringType);
    if (options.inferSchema() && !names.isEmpty()) {
      types = types(session, options, configuration, files, names);
    }
    return Optional.of(schema(names, types));
  }

  private static StructType schema(List<String> names, List<DataType> types) {
    return new StructType(
        IntStream.range(0, names.size())
            .mapToObj(at -> DataTypes.createStructField(names.get(at), types.get(at), true))
            .toArray(StructField[]::new));
  }

  private static List<String> names(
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
          return usableNames(head.get(), options);
        }
      } catch (IOException | UnreadableFileException failure) {
        FileFailures.throwUnlessIgnored(failure, ListedFile.unpartitioned(file).uri(), options);
      }
    }
    return List.of();
  }

  private static List<String> usableNames(FileHead head, ReadOptions options) {
    UnreadableFileException problem = head.problem();
    if (problem != null) {
      throw problem;
    }
    List<String> names = ColumnNames.of(head, options);
    if (names.stream().anyMatch(name -> name.contains("\uFFFD") || name.contains("\0"))) {
      throw new UnreadableFileException("The header does not decode as text: set encoding.");
    }
    List<String> reserved = names.stream().filter(ConnectorColumns.of(options)::contains).toList();
    if (!reserved.isEmpty()) {
      throw new UnreadableFileException(
          ("The header has " + Wording.list(reserved) + ", which the reader would fill itself.")
              + " Declare a schema with other names, and map them with header.<column>; or rename"
              + " the reader's with columnNameOfCorruptRecord and its like.");
    }
    return names;
  }

  private static List<DataType> types(
      SparkSession session,
      ReadOptions options,
      Configuration configuration,
      List<FileStatus> files,
      List<String> names) {
    // Rules, the store and the budget belong to the typed read; broken records are no evidence.

    StructType strings = schema(names, Collections.nCopies(names.size(), DataTypes.StringType));
    ReadPlan plan =
        ReadPlan.of(Contract.of(session, options.parsingOnly(), strings, new StructType()))
            .quietly();
    TypeSurvey survey = new TypeSurvey(plan, names, preferences(session, options));
    PassRunner runner = new PassRunner(session, plan, configuration);
    List<Task> tasks = runner.tasks(files.stream().map(ListedFile::unpartitioned).toList());
    return survey.types(
        runner.reduce(tasks, ColumnEvidence[].class, survey::survey, TypeSurvey::merge));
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
