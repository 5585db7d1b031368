package io.github.validatedcsv.internal.spark.source;

import io.github.validatedcsv.internal.spark.bridge.Schemas;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Function1;

/**
 * A source whose rows are made on the driver when a query is planned. A source needs no client
 * library, so it is how PySpark, SQL and Spark Connect reach what the JVM gets from a method.
 */
abstract class DriverSource implements TableProvider, DataSourceRegister {

  /** The option under which a source that takes a schema finds it, as JSON. */
  static final String DECLARED = "validatedcsv.internal.declared";

  /** The columns, as DDL. */
  abstract String columns();

  abstract Stream<Row> rows(SparkSession spark, CaseInsensitiveStringMap options);

  @Override
  public final StructType inferSchema(CaseInsensitiveStringMap options) {
    return StructType.fromDDL(columns());
  }

  @Override
  public final Table getTable(
      StructType schema, Transform[] partitioning, Map<String, String> properties) {
    StructType own = StructType.fromDDL(columns());
    Map<String, String> options = new HashMap<>(properties);
    if (!schema.equals(own)) {
      options.put(DECLARED, schema.json());
    }
    return new DriverTable(own, new CaseInsensitiveStringMap(options));
  }

  private final class DriverTable implements SupportsRead {
    private final StructType schema;
    private final CaseInsensitiveStringMap options;

    DriverTable(StructType schema, CaseInsensitiveStringMap options) {
      this.schema = schema;
      this.options = options;
    }

    @Override
    public String name() {
      return shortName();
    }

    @Override
    @SuppressWarnings("deprecation") // Abstract in Spark 4.0.
    public StructType schema() {
      return schema;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap scanOptions) {
      // The session that runs the query, so that a shared view does not show its maker's reads.
      SparkSession spark = SparkSession.active();
      return new DriverScan(spark, options, schema);
    }
  }

  /** Keeps only the columns that a query uses, as all its rows are held in memory. */
  private final class DriverScan implements SupportsPushDownRequiredColumns, LocalScan {
    private final SparkSession spark;
    private final CaseInsensitiveStringMap options;
    private final StructType all;
    private StructType used;

    DriverScan(SparkSession spark, CaseInsensitiveStringMap options, StructType all) {
      this.spark = spark;
      this.options = options;
      this.all = all;
      this.used = all;
    }

    @Override
    public void pruneColumns(StructType required) {
      used = Schemas.struct(Stream.of(required.fieldNames()).map(all::apply));
    }

    @Override
    public Scan build() {
      return this;
    }

    @Override
    public StructType readSchema() {
      return used;
    }

    @Override
    public InternalRow[] rows() {
      Function1<Object, Object> convert = CatalystTypeConverters.createToCatalystConverter(used);
      UnsafeProjection pack = UnsafeProjection.create(used);
      return DriverSource.this
          .rows(spark, options)
          .map(
              row ->
                  RowFactory.create(
                      Stream.of(used.fieldNames())
                          .map(name -> row.get(all.fieldIndex(name)))
                          .toArray()))
          .map(row -> pack.apply((InternalRow) convert.apply(row)).copy())
          .toArray(InternalRow[]::new);
    }
  }
}
