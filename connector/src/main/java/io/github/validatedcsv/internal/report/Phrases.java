package io.github.validatedcsv.internal.report;

import io.github.validatedcsv.internal.wording.Display;
import io.github.validatedcsv.internal.wording.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The sentences that the text and the page share. They come back raw: callers escape them. */
final class Phrases {
  static final String PARTIAL =
      "Partial: not every file was read to its end, so these counts cover only what was.";
  private static final int FILE_LENGTH = 200;

  private final Findings findings;

  /** The directory that all the files shown share. Leaving it out keeps lines short. */
  private final int sharedPrefix;

  Phrases(Findings findings) {
    this.findings = findings;
    String[] files =
        Stream.concat(
                Stream.of(findings.files(), findings.rejectedFiles())
                    .flatMap(top -> top.items().stream())
                    .map(Findings.File::file),
                findings.faults().items().stream()
                    .flatMap(kind -> kind.samples().stream())
                    .map(Findings.Sample::file))
            .toArray(String[]::new);
    this.sharedPrefix = StringUtils.getCommonPrefix(files).lastIndexOf('/') + 1;
  }

  String totals() {
    return Display.number(findings.records())
        + (findings.records() == 1 ? " record in " : " records in ")
        + Display.number(findings.fileCount())
        + (findings.fileCount() == 1 ? " file" : " files");
  }

  String verdict() {
    long rejected = findings.rejectedFiles().items().size() + findings.rejectedFiles().omitted();
    return "Verdict: "
        + findings.verdict()
        + (rejected > 0 && findings.reasons().isEmpty()
            ? ", with " + Wording.count(rejected, "file") + " rejected"
            : "");
  }

  /** Why, against what, when and under which contract. */
  List<String> grounds() {
    List<String> lines = new ArrayList<>(findings.reasons());
    if (findings.readAt() != null) {
      lines.add(
          "Against: "
              + (findings.limits().isEmpty()
                  ? "no limit on bad records"
                  : String.join(", ", findings.limits())));
      lines.add(
          "Read at "
              + findings.readAt()
              + " under "
              + (findings.contract() == null ? "" : "the contract " + findings.contract() + ", ")
              + "settings "
              + findings.settings());
    }
    return lines;
  }

  static String badShare(Findings.File file) {
    return Display.percent(file.bad(), file.valid() + file.bad());
  }

  String share(long count) {
    return Display.percent(count, findings.records());
  }

  String fileName(String uri) {
    return Wording.shorten(Wording.fileName(uri.substring(sharedPrefix)), FILE_LENGTH);
  }

  String place(Findings.Sample sample) {
    return fileName(sample.file()) + (sample.line() == null ? "" : " line " + sample.line());
  }

  static String subject(Findings.Kind kind) {
    if (kind.rule() != null) {
      return "rule " + kind.rule();
    }
    return kind.column() == null ? "whole record" : "column " + kind.column();
  }

  static String omitted(Findings.Top<?> top) {
    return "and " + Display.number(top.omitted()) + " more";
  }

  static List<String> notes(Findings.File file) {
    List<String> notes = new ArrayList<>();
    if (file.reason() != null) {
      notes.add("rejected");
    } else if (file.failure() != null) {
      notes.add("could not be read to its end: " + file.failure());
    } else if (!file.complete()) {
      notes.add("read in part");
    }
    if (file.empty()) {
      notes.add("has no bytes");
    }
    if (!file.missingColumns().isEmpty()) {
      notes.add("missing columns: " + Wording.list(file.missingColumns()));
    }
    if (!file.undeclaredColumns().isEmpty()) {
      notes.add("undeclared columns: " + Wording.list(file.undeclaredColumns()));
    }
    if (file.reordered()) {
      notes.add("columns in another order");
    }
    if (!file.separator().isEmpty() && !file.separator().equals(",")) {
      notes.add("separated by " + Wording.quote(file.separator()));
    }
    if (file.linesAboveHeader() > 0) {
      notes.add(Wording.count(file.linesAboveHeader(), "line") + " above the header");
    }
    return notes;
  }
}
