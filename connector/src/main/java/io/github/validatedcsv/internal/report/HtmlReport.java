package io.github.validatedcsv.internal.report;

import static io.github.validatedcsv.internal.wording.Display.number;

import io.github.validatedcsv.internal.wording.Display;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** A report as one page. Users' text passes through {@link #text} and is never in an attribute. */
public final class HtmlReport {
  /** Every selector is scoped, because a notebook puts the page inside its own. */
  private static final String STYLE =
      """
      .vcsv{font:14px/1.45 system-ui,sans-serif;color:#1f2328;background:#fff;max-width:62em;\
      margin:0 auto;padding:1.5em;overflow-wrap:anywhere}
      .vcsv h1{font-size:1.5em;margin:1em 0 0}
      .vcsv h2{font-size:1.1em;margin:1.8em 0 .4em}
      .vcsv p{margin:.4em 0;color:#59636e}
      .vcsv .partial{background:#fff8c5;color:#4d2d00;padding:.6em .8em;border-radius:4px}
      .vcsv .verdict{font-size:1.25em;font-weight:600;padding:.5em .7em;border-radius:4px;\
      background:#fff8c5;color:#4d2d00}
      .vcsv .passed{background:#dafbe1;color:#0f5323}.vcsv .failed{background:#ffebe9;color:#82071e}
      .vcsv .totals{display:flex;flex-wrap:wrap;gap:.5em 3em;margin:1em 0 .6em}
      .vcsv .totals b{display:block;font-size:1.7em;line-height:1.2}
      .vcsv .track{display:flex;height:.9em;background:#eff2f5;border-radius:3px;overflow:hidden}
      .vcsv .track i{min-width:2px}
      .vcsv i.valid{background:#0969da}.vcsv i.bad{background:#cf222e}\
      .vcsv i.skipped{background:#8c959f}
      .vcsv b.valid{color:#0969da}.vcsv b.bad{color:#cf222e}.vcsv b.skipped{color:#59636e}
      .vcsv table{border-collapse:collapse;width:100%;table-layout:auto;font-size:1em}
      .vcsv tr{background:none}
      .vcsv th,.vcsv td{text-align:left;vertical-align:baseline;padding:.35em .8em .35em 0;\
      border-bottom:1px solid #eff2f5}
      .vcsv th{color:#59636e;font-weight:500}
      .vcsv .n{text-align:right;white-space:nowrap;width:4.5em;font-variant-numeric:tabular-nums}
      .vcsv .name{width:28%;min-width:9em}
      .vcsv .place{color:#59636e}
      .vcsv code{font:.92em ui-monospace,monospace;white-space:pre-wrap;background:none;color:inherit}
      """;

  /** The two "ignore" classes keep a notebook from typesetting what stands between dollar signs. */
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en"><head><meta charset="utf-8">
      <meta name="viewport" content="width=device-width,initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>CSV validation report</title>
      <style>
      %s</style></head>
      <body><div class="vcsv tex2jax_ignore mathjax_ignore">
      %s</div></body></html>
      """;

  private final Findings findings;
  private final Phrases phrases;

  private HtmlReport(Findings findings) {
    this.findings = findings;
    this.phrases = new Phrases(findings);
  }

  public static String render(Findings findings) {
    return fill(PAGE, STYLE, new HtmlReport(findings).body());
  }

  private String body() {
    return verdict()
        + table(
            "Rejected files",
            "",
            findings.rejectedFiles(),
            file ->
                fill(
                    "<td class=\"name\">%s</td><td>%s</td>",
                    text(phrases.fileName(file.file())), text(String.valueOf(file.reason()))))
        + summary()
        + bars("Faults by code", findings.byCode())
        + bars("Faults by column", findings.byColumn())
        + bars("Faults by rule", findings.byRule())
        + bars("Warnings", findings.byWarning())
        + table(
            "Examples",
            "<tr><th>Fault</th><th class=\"n\">Count</th><th>First occurrences</th></tr>\n",
            findings.faults(),
            this::kind)
        + table(
            "Files to look at",
            "<tr><th>File</th><th class=\"n\">Valid</th><th class=\"n\">Bad</th>"
                + "<th class=\"n\">Share</th><th class=\"n\">Skipped</th><th>Notes</th></tr>\n",
            findings.files(),
            this::file);
  }

  private String verdict() {
    boolean clean =
        findings.verdict().equals("passed") && findings.rejectedFiles().items().isEmpty();
    return fill(
            "<div class=\"verdict %s\">%s</div>\n",
            clean ? "passed" : findings.verdict().equals("failed") ? "failed" : "",
            text(phrases.verdict()))
        + phrases.grounds().stream()
            .map(ground -> "<p>" + text(ground) + "</p>\n")
            .collect(Collectors.joining());
  }

  private String summary() {
    return fill(
        """
        <h1>%s</h1>
        <p>%s</p>
        %s<div class="totals">%s</div>
        <div class="track">%s</div>
        """,
        text(findings.name().isEmpty() ? "CSV validation report" : findings.name()),
        phrases.totals(),
        Stream.concat(
                findings.notes().stream(),
                Stream.ofNullable(findings.complete() ? null : Phrases.PARTIAL))
            .map(remark -> "<p class=\"partial\">" + text(remark) + "</p>\n")
            .collect(Collectors.joining()),
        total("valid", findings.valid())
            + total("bad", findings.bad())
            + total("skipped", findings.skipped()),
        bar("valid", findings.valid(), findings.records())
            + bar("bad", findings.bad(), findings.records())
            + bar("skipped", findings.skipped(), findings.records()));
  }

  private String total(String verdict, long count) {
    return fill(
        "<div><b class=\"%s\">%s</b> %s, %s</div>",
        verdict, number(count), verdict, text(phrases.share(count)));
  }

  private static String bars(String title, Findings.Top<Findings.Tally> tallies) {
    long largest = tallies.items().stream().mapToLong(Findings.Tally::count).max().orElse(0);
    return table(
        title,
        "",
        tallies,
        tally ->
            fill(
                "<td class=\"name\">%s</td><td class=\"n\">%s</td>"
                    + "<td><div class=\"track\">%s</div></td>",
                text(tally.name()), number(tally.count()), bar("bad", tally.count(), largest)));
  }

  private static String bar(String verdict, long count, long whole) {
    return count == 0
        ? ""
        : fill("<i class=\"%s\" style=\"width:%.2f%%\"></i>", verdict, 100.0 * count / whole);
  }

  private String kind(Findings.Kind kind) {
    return fill(
        "<td class=\"name\">%s<div class=\"place\">%s</div></td><td class=\"n\">%s</td><td>%s</td>",
        kind.code(),
        text(Phrases.subject(kind)),
        number(kind.count()),
        kind.samples().stream().map(this::sample).collect(Collectors.joining()));
  }

  private String sample(Findings.Sample sample) {
    return fill(
        "<div><span class=\"place\">%s:</span> <code>%s</code></div>",
        text(phrases.place(sample)), text(sample.message()));
  }

  private String file(Findings.File file) {
    return fill(
        "<td class=\"name\">%s</td>" + "<td class=\"n\">%s</td>".repeat(4) + "<td>%s</td>",
        text(phrases.fileName(file.file())),
        number(file.valid()),
        number(file.bad()),
        text(Phrases.badShare(file)),
        number(file.skipped()),
        Phrases.notes(file).stream().map(HtmlReport::text).collect(Collectors.joining("<br>")));
  }

  private static <T> String table(
      String title, String heading, Findings.Top<T> top, Function<T, String> cells) {
    if (top.items().isEmpty()) {
      return "";
    }
    String rows =
        top.items().stream()
            .map(item -> "<tr>" + cells.apply(item) + "</tr>\n")
            .collect(Collectors.joining());
    String omitted = top.omitted() == 0 ? "" : "<p>" + Phrases.omitted(top) + "</p>\n";
    return "<h2>" + title + "</h2>\n<table>\n" + heading + rows + "</table>\n" + omitted;
  }

  private static String text(String raw) {
    return StringEscapeUtils.escapeHtml4(Display.inert(raw));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on Spark's class path.
  private static String fill(String template, Object... parts) {
    return String.format(Locale.ROOT, template, parts);
  }
}
