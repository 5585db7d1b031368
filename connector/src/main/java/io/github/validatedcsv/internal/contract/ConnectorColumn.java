package io.github.validatedcsv.internal.contract;

import io.github.validatedcsv.internal.spark.bridge.Schemas;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The columns that the reader itself fills. */
public enum ConnectorColumn {
  RECORD(DataTypes.StringType),
  REASON(DataTypes.StringType),
  ERRORS(
      DataTypes.createArrayType(
          new StructType()
              .add("code", DataTypes.StringType)
              .add("column", DataTypes.StringType)
              .add("value", DataTypes.StringType)
              .add("message", DataTypes.StringType))),
  BYTES(DataTypes.BinaryType),
  RESCUED(DataTypes.StringType),
  WARNINGS(DataTypes.createArrayType(DataTypes.StringType)),
  TEXT(DataTypes.StringType),
  FILE(DataTypes.StringType),
  OFFSET(DataTypes.LongType),
  LINE(DataTypes.LongType),
  METADATA(Schemas.FILE_METADATA);

  /** The columns that give a bad record somewhere to go. */
  public static final Set<ConnectorColumn> QUARANTINE = Set.of(RECORD, REASON, ERRORS, BYTES);

  @SuppressWarnings("ImmutableEnumChecker") // Spark's types do not change.
  public final DataType type;

  ConnectorColumn(DataType type) {
    this.type = type;
  }

  public String nameIn(ReadOptions options) {
    return switch (this) {
      case RECORD -> options.corruptRecordColumn();
      case REASON -> options.corruptReasonColumn();
      case ERRORS -> "_corrupt_errors";
      case BYTES -> "_corrupt_bytes";
      case RESCUED -> options.rescuedDataColumn();
      case WARNINGS -> "_warnings";
      case TEXT -> "_csv_record";
      case FILE -> "_csv_file";
      case OFFSET -> "_csv_offset";
      case LINE -> "_csv_line";
      case METADATA -> "_metadata";
    };
  }

  /** Whether the column can show fields that the schema leaves out. */
  public boolean showsRawContent() {
    return this == RECORD || this == BYTES || this == RESCUED || this == TEXT;
  }

  /** Some of the columns, as those that a query can name although the schema does not. */
  public static MetadataColumn[] hidden(ReadOptions options, Predicate<ConnectorColumn> offered) {
    return Stream.of(values())
        .filter(offered)
        .map(it -> new Hidden(it.nameIn(options), it.type))
        .toArray(MetadataColumn[]::new);
  }

  private record Hidden(String name, DataType dataType) implements MetadataColumn {}

  /** The column that a declared one is, if any. A declared {@code _metadata} is the file's own. */
  public static Optional<ConnectorColumn> named(String name, ReadOptions options) {
    return Stream.of(values())
        .filter(it -> it != METADATA && options.sameName(it.nameIn(options), name))
        .findFirst();
  }
}
