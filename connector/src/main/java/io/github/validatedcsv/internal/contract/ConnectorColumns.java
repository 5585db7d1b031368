package io.github.validatedcsv.internal.contract;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that the reader itself fills, under the names that a read's options give them. */
public final class ConnectorColumns {
  private final ReadOptions options;

  private ConnectorColumns(ReadOptions options) {
    this.options = options;
  }

  public static ConnectorColumns of(ReadOptions options) {
    return new ConnectorColumns(options);
  }

  public List<StructField> all() {
    return Stream.of(ConnectorColumn.values())
        .map(column -> DataTypes.createStructField(column.nameIn(options), column.type, true))
        .toList();
  }

  /** Whether a declared column of this name is ours. A declared {@code _metadata} is the file's. */
  public boolean contains(String name) {
    return find(name).filter(column -> column != ConnectorColumn.METADATA).isPresent();
  }

  /** Whether the column can show fields that the schema leaves out. */
  public boolean showsRawContent(String name) {
    return find(name)
        .filter(
            Set.of(ConnectorColumn.RECORD, ConnectorColumn.BYTES, ConnectorColumn.RESCUED)
                ::contains)
        .isPresent();
  }

  /** The declared columns that files hold. */
  public StructType valueColumns(StructType declared) {
    return new StructType(
        Stream.of(declared.fields())
            .filter(field -> !contains(field.name()))
            .toArray(StructField[]::new));
  }

  public Optional<ConnectorColumn> find(String name) {
    for (ConnectorColumn column : ConnectorColumn.values()) {
      if (options.sameName(column.nameIn(options), name)) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }
}
