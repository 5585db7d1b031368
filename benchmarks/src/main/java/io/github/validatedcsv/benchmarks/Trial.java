package io.github.validatedcsv.benchmarks;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalDouble;

/** One engine, ready to run one workload any number of times. */
interface Trial extends AutoCloseable {
  /** Does the whole job, planning included, and returns an answer to compare between engines. */
  List<?> run() throws Exception;

  /** The seconds that count of the last run, if those are not all of it. */
  default OptionalDouble ownSeconds() {
    return OptionalDouble.empty();
  }

  @Override
  default void close() throws IOException, SQLException {}
}
