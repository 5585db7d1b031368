package io.github.validatedcsv.benchmarks;

/** A CSV reader under test. */
enum Engine {
  VALIDATEDCSV,
  BUILTIN,
  DUCKDB,
  POLARS
}
