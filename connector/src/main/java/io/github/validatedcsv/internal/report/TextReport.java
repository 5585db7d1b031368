package io.github.validatedcsv.internal.report;

import static io.github.validatedcsv.internal.wording.Display.inert;
import static io.github.validatedcsv.internal.wording.Display.number;

import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** A report as plain text. */
public final class TextReport {
  private final StringBuilder text = new StringBuilder();
  private final Findings findings;
  private final Phrases phrases;
  private final int countWidth;

  private TextReport(Findings findings) {
    this.findings = findings;
    this.phrases = new Phrases(findings);
    this.countWidth = number(findings.records()).length() + 2;
  }

  public static String render(Findings findings) {
    return new TextReport(findings).render();
  }

  private String render() {
    line(phrases.verdict());
    phrases.grounds().forEach(ground -> line(inert(ground)));
    section(
        "Rejected files",
        findings.rejectedFiles(),
        file ->
            line(
                "  "
                    + inert(phrases.fileName(file.file()))
                    + ": "
                    + inert(String.valueOf(file.reason()))));
    line("");
    line((findings.name().isEmpty() ? "" : inert(findings.name()) + ": ") + phrases.totals());
    counted(findings.valid(), "valid (" + phrases.share(findings.valid()) + ")");
    counted(findings.bad(), "bad (" + phrases.share(findings.bad()) + ")");
    counted(findings.skipped(), "skipped");
    if (!findings.complete()) {
      line(Phrases.PARTIAL);
    }
    findings.notes().forEach(remark -> line(inert(remark)));
    section("Faults by code", findings.byCode(), this::tally);
    section("Faults by column", findings.byColumn(), this::tally);
    section("Faults by rule", findings.byRule(), this::tally);
    section("Warnings", findings.byWarning(), this::tally);
    section("Examples", findings.faults(), this::kind);
    section("Files to look at", findings.files(), this::file);
    return text.toString();
  }

  private <T> void section(String title, Findings.Top<T> top, Consumer<T> item) {
    if (top.items().isEmpty()) {
      return;
    }
    line("");
    line(title);
    top.items().forEach(item);
    if (top.omitted() > 0) {
      line("  " + Phrases.omitted(top));
    }
  }

  private void tally(Findings.Tally tally) {
    counted(tally.count(), inert(tally.name()));
  }

  private void kind(Findings.Kind kind) {
    counted(kind.count(), kind.code() + ", " + inert(Phrases.subject(kind)));
    for (Findings.Sample sample : kind.samples()) {
      line(
          " ".repeat(countWidth + 4)
              + inert(phrases.place(sample))
              + ": "
              + inert(sample.message()));
    }
  }

  private void file(Findings.File file) {
    line(
        "  "
            + inert(phrases.fileName(file.file()))
            + (": " + number(file.valid()) + " valid")
            + (", " + number(file.bad()) + " bad (" + Phrases.badShare(file) + ")")
            + (", " + number(file.skipped()) + " skipped"));
    Phrases.notes(file).forEach(note -> line("    " + inert(note)));
  }

  private void counted(long count, String label) {
    line(StringUtils.leftPad(number(count), countWidth) + "  " + label);
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
