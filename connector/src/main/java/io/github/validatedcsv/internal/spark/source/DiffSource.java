package io.github.validatedcsv.internal.spark.source;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.spark.diff.Differences;
import io.github.validatedcsv.internal.spark.diff.ReaderDiff;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The source {@code validatedcsv-diff}. It takes the schema and options of the read to be compared.
 */
public final class DiffSource extends DriverSource {
  @Override
  public String shortName() {
    return "validatedcsv-diff";
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  String columns() {
    return "file STRING, line BIGINT, column STRING, built_in STRING, validatedcsv STRING, cause STRING, detail STRING, total BIGINT";
  }

  @Override
  Stream<Row> rows(SparkSession spark, CaseInsensitiveStringMap options) {
    Map<String, String> given = ReadOptions.overlay(Map.of(), options.asCaseSensitiveMap());
    String json = given.remove(DECLARED);
    String ddl = given.remove("schema");
    Differences found =
        ReaderDiff.run(
            spark,
            given,
            json != null
                ? (StructType) DataType.fromJson(json)
                : ddl == null ? null : StructType.fromDDL(ddl));
    return found.differences().stream()
        .map(
            it ->
                RowFactory.create(
                    it.file(),
                    it.line(),
                    it.column(),
                    it.builtIn(),
                    it.validatedcsv(),
                    it.cause(),
                    it.detail(),
                    found.totals().get(it.cause())));
  }
}
