package io.github.validatedcsv.internal.spark.scan;

import io.github.validatedcsv.internal.read.BatchReader;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** The totals of a scan in the Spark UI. Spark makes each metric again from its class name. */
public final class RecordMetrics {
  private RecordMetrics() {}

  static CustomMetric[] supported() {
    return new CustomMetric[] {new Valid(), new Bad(), new Skipped()};
  }

  static CustomTaskMetric[] of(BatchReader reader) {
    return new CustomTaskMetric[] {
      new Value("validRecords", reader.valid()),
      new Value("badRecords", reader.bad()),
      new Value("skippedRecords", reader.skipped())
    };
  }

  private record Value(String name, long value) implements CustomTaskMetric {}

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
