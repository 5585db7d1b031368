package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.decode.Decoders;
import io.github.validatedcsv.internal.decode.ValueKinds;
import io.github.validatedcsv.internal.read.BatchReader;
import io.github.validatedcsv.internal.read.ReadPlan;
import io.github.validatedcsv.internal.spark.bridge.Split;
import io.github.validatedcsv.internal.token.FieldColumn;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** The task that reads splits as strings, through the usual pipeline, and surveys each column. */
record TypeSurvey(ReadPlan plan, List<String> names, ValueKinds.Preferences preferences)
    implements Serializable {

  /** The types that the evidence of all the splits, merged, calls for. */
  List<DataType> types(ColumnEvidence[] evidence) {
    return IntStream.range(0, names.size())
        .mapToObj(at -> evidence[at].type(plan.options().values(names.get(at)), preferences))
        .toList();
  }

  /** The evidence of some splits. */
  ColumnEvidence[] survey(List<Split> splits, Configuration configuration) throws IOException {
    ReadOptions options = plan.options();
    Map<ValueOptions, ValueKinds> kinds = new HashMap<>();
    List<ColumnSurvey> surveys = new ArrayList<>();
    for (String name : names) {
      ValueOptions values = options.values(name);
      surveys.add(
          new ColumnSurvey(
              values, kinds.computeIfAbsent(values, it -> new ValueKinds(it, preferences))));
    }
    SplittableRandom random = new SplittableRandom(1);
    try (BatchReader reader = new BatchReader(plan, configuration, splits, null, counts -> {})) {
      while (reader.next()) {
        ColumnarBatch batch = reader.get();
        int[] sample = options.samplingRatio() < 1 ? sample(batch.numRows(), random) : null;
        for (int column = 0; column < surveys.size(); column++) {
          FieldColumn fields = Decoders.fieldsOf(batch.column(column));
          if (sample != null) {
            fields.retain(sample, sample.length);
          }
          surveys.get(column).add(fields);
        }
      }
    }
    return surveys.stream().map(survey -> survey.evidence).toArray(ColumnEvidence[]::new);
  }

  static ColumnEvidence[] merge(ColumnEvidence[] left, ColumnEvidence[] right) {
    Arrays.setAll(left, column -> left[column].merge(right[column]));
    return left;
  }

  /** The first row is always taken, so that a small file is not typed from nothing. */
  private int[] sample(int rows, SplittableRandom random) {
    double ratio = plan.options().samplingRatio();
    return IntStream.range(0, rows)
        .filter(row -> row == 0 || random.nextDouble() < ratio)
        .toArray();
  }
}
