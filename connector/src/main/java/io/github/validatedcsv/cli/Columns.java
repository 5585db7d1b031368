package io.github.validatedcsv.cli;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.spark.bridge.Schemas;
import java.util.Map;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that declare the columns. */
final class Columns {
  @Option(
      names = {"-s", "--schema"},
      paramLabel = "DDL",
      description = "The columns, such as 'id INT NOT NULL, name VARCHAR(40)'.")
  @Nullable String schema;

  @Option(
      names = {"-c", "--contract"},
      paramLabel = "FILE",
      description = "A contract with the columns, options and rules.")
  @Nullable String contract;

  /** With CHAR and VARCHAR in the form that Spark's schemas have them. */
  @Nullable StructType declared() {
    return schema == null ? null : Schemas.withStrings(StructType.fromDDL(schema));
  }

  /** The options given, with the contract among them. */
  Map<String, String> options(Input input) {
    return ReadOptions.overlay(
        input.options, contract == null ? Map.of() : Map.of("contract", contract));
  }
}
