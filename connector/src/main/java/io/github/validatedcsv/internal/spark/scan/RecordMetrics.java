package io.github.validatedcsv.internal.spark.scan;

import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;

/** The totals of a scan in the Spark UI. Spark makes each metric again from its class name. */
public final class RecordMetrics {
  private RecordMetrics() {}

  static CustomMetric[] supported() {
    return new CustomMetric[] {new Valid(), new Bad(), new Skipped()};
  }

  private abstract static class Total extends CustomSumMetric {
    private final String verdict;

    Total(String verdict) {
      this.verdict = verdict;
    }

    @Override
    public String name() {
      return verdict + "Records";
    }

    @Override
    public String description() {
      return "number of " + verdict + " records";
    }
  }

  /** Records with no fault. */
  public static final class Valid extends Total {
    public Valid() {
      super("valid");
    }
  }

  /** Records with a fault, whether or not they stay in the result. */
  public static final class Bad extends Total {
    public Bad() {
      super("bad");
    }
  }

  /** Blank lines, comments and the like. */
  public static final class Skipped extends Total {
    public Skipped() {
      super("skipped");
    }
  }
}
