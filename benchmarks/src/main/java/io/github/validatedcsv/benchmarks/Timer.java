package io.github.validatedcsv.benchmarks;

import java.util.ArrayList;
import java.util.List;

/** Collects the run times of one trial, and checks that its answer never changes. */
final class Timer {
  /** A round repeats a short run, so that the median of a 100-row file is not noise. */
  private static final double ROUND_SECONDS = 0.4;

  private final Trial trial;
  private final List<Double> samples = new ArrayList<>();
  private List<?> answer = List.of();

  Timer(Trial trial) {
    this.trial = trial;
  }

  void warmUp(double seconds) throws Exception {
    runFor(seconds);
    samples.clear();
  }

  void round() throws Exception {
    runFor(ROUND_SECONDS);
  }

  List<?> answer() {
    return answer;
  }

  double medianSeconds() {
    List<Double> sorted = samples.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  private void runFor(double seconds) throws Exception {
    double spent = 0;
    do {
      long start = System.nanoTime();
      List<?> latest = trial.run();
      double elapsed = (System.nanoTime() - start) / 1e9;
      if (!answer.isEmpty() && !Answers.agree(answer, latest)) {
        throw new IllegalStateException("The answer changed from " + answer + " to " + latest);
      }
      answer = latest;
      samples.add(trial.ownSeconds().orElse(elapsed));
      spent += elapsed;
    } while (spent < seconds);
  }
}
