package io.github.validatedcsv.report;

import io.github.validatedcsv.internal.report.Findings;
import io.github.validatedcsv.internal.report.HtmlReport;
import io.github.validatedcsv.internal.report.TextReport;
import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.metrics.ReadStats;

/**
 * The report of a read. It is made from the read's counts, so it reads no file, and its size is
 * bounded however bad the input.
 */
public final class Report {
  private final Findings findings;

  private Report(Findings findings) {
    this.findings = findings;
  }

  /** The report of what has been read so far. */
  public static Report of(ReadStats stats) {
    return new Report(Findings.of(stats));
  }

  /** For a terminal or a log. */
  public String text() {
    return TextReport.render(findings);
  }

  /** For programs. */
  public String json() {
    return Display.json(findings);
  }

  /** One page with no script and no outside resource, for a browser, a notebook or a mail. */
  public String html() {
    return HtmlReport.render(findings);
  }

  @Override
  public String toString() {
    return text();
  }
}
