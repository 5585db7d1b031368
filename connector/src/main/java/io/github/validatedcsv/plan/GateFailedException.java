package io.github.validatedcsv.plan;

import io.github.validatedcsv.internal.spark.bridge.RaisedError;

/**
 * A read has delivered no row, because of a bad file or of its error budget. Its Spark error
 * condition is {@code USER_RAISED_EXCEPTION}.
 */
public class GateFailedException extends RaisedError {
  private static final long serialVersionUID = 1L;

  /** Made by the connector. */
  public GateFailedException(String message) {
    super(message);
  }
}
