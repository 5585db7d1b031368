package io.github.validatedcsv.benchmarks;

/** What a workload does with its input. Unless said otherwise, bad records are dropped. */
enum Job {
  /** Types and aggregates every column. */
  LOAD,
  /** Counts the valid records. The other engines must count every column to get that right. */
  VALIDATE,
  /** A plain count(), for which the built-in reader checks nothing. */
  COUNT,
  /** Aggregates the middle column. */
  ONE_COLUMN,
  /** A load of the one record in a thousand that passes a filter. */
  FILTER,
  /** A load that keeps bad records with their raw text and, from our reader, their reasons. */
  REASONS,
  /** Infers the schema. */
  INFER,
  /** A load that also asks our reader for line numbers. */
  LINES,
  /** A load in which our reader also checks five rules, which every record meets. */
  RULES,
  /** A load in which our reader also fills an empty quarantine store. */
  STORE,
  /** A load that also limits each file's bad records, and checks two file rules. */
  FILE_CHECKS,
  /** A load that also checks a unique key. */
  UNIQUE,
  /** A load that also checks a column against 200,000 values of a table. */
  REFERENCE,
  /** A load that also checks five warnings, which every record meets. */
  WARNINGS,
  /** A load from a catalog table. */
  TABLE,
  /** A load as one micro-batch of a new stream. */
  STREAM,
  /** Writes Parquet. */
  PARQUET,
  /** Writes Parquet from Spark's own cache of the rows, which no reader can be expected to beat. */
  PARQUET_FROM_CACHE,
  /** A load that is the first query of a new JVM, timed from the moment that it has a session. */
  FIRST_QUERY,
  /** A load from a running PySpark process. */
  PYSPARK,
  /** The check command, from the start of its JVM to the end. */
  COMMAND_LINE
}
