package io.github.validatedcsv.plan;

/** The files of a query hold more bad records than maxBadRecords or maxBadRatio allows. */
public final class BudgetExceededException extends GateFailedException {
  private static final long serialVersionUID = 1L;

  /** Made by the connector. */
  public BudgetExceededException(String message) {
    super(message);
  }
}
