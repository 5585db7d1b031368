package io.github.validatedcsv.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Files made to exhaust a reader get their verdicts on a small heap, with and without multiLine.
 */
class HostileInputIT {
  @Test
  void noFileKillsAnExecutorOrMakesAnUnboundedMessage(@TempDir Path directory) throws Exception {
    List<String> command = Processes.java("600m", HostileJob.class);
    try (Processes processes = new Processes()) {
      Process job = processes.start("hostile", command, Map.of(), directory);
      assertThat(job.waitFor(10, TimeUnit.MINUTES)).isTrue();
      assertThat(job.exitValue()).isZero();
    }
    List<String> printed = Files.readAllLines(Processes.log("hostile"));
    for (String expected :
        List.of(
            "long-line.csv valid 2, bad 1, bounded true",
            "long-first-line.csv refused, bounded true: .*maxRecordBytes.*",
            "open-quote.csv valid 4000001, bad 1, bounded true",
            "every-line-opens.csv valid 0, bad 1000000, bounded true",
            "dialects-disagree.csv valid 0, bad 1000000, bounded true",
            "wide-record.csv valid 1, bad 1, bounded true",
            "wide-header.csv refused, bounded true: .*maxColumns.*",
            "many-separators.csv valid 1, bad 1, bounded true",
            "blank-tail.csv valid 1, bad 0, bounded true",
            "huge-exponent.csv valid 0, bad 2001, bounded true",
            "random.csv valid \\d{1,3}, bad \\d{6}, bounded true",
            "bomb.csv.gz valid 1, bad 1, bounded true",
            "all-bad.csv valid 0, bad 4000000, bounded true")) {
      assertThat(printed).filteredOn(line -> line.matches(expected)).as(expected).hasSize(2);
    }
  }
}
