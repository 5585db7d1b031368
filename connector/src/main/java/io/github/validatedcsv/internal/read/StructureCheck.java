package io.github.validatedcsv.internal.read;

import io.github.validatedcsv.error.FaultCode;
import io.github.validatedcsv.internal.contract.FormatOptions;
import io.github.validatedcsv.internal.header.Binding;
import io.github.validatedcsv.internal.header.FileHead;
import io.github.validatedcsv.internal.token.Flaw;
import io.github.validatedcsv.internal.token.RecordIndex;
import io.github.validatedcsv.internal.token.RepeatedHeaders;
import io.github.validatedcsv.internal.token.Tokenizer;
import io.github.validatedcsv.internal.wording.Fault;
import io.github.validatedcsv.internal.wording.Wording;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the flaws that the tokenizer found in one file's records into faults with remedies. */
final class StructureCheck {
  private static final int MAX_REMEMBERED_COUNT = 64;
  private static final Pattern VALUE = Pattern.compile("(?i)[-+\\d.,/:\\s]*|true|false");

  private final Binding binding;
  private final FormatOptions format;
  private final Charset charset;
  private final int width;
  private final @Nullable RepeatedHeaders repeatedHeaders;

  /** With no header, a record may end before the last columns if a file may lack them. */
  private final int leastWidth;

  private final @Nullable Fault[] byFieldCount = new Fault[MAX_REMEMBERED_COUNT];

  StructureCheck(ReadPlan plan, SplitSource source) {
    binding = source.binding;
    format = plan.options().format();
    charset = source.charset;
    FileHead head = binding.head();
    width = head.width();
    List<String> names = head.names();
    // Under a header of numbers, such as pandas writes by default, a row may rightly equal it.
    boolean canRepeat =
        !source.traits().exact()
            && names != null
            && width >= 2
            && !names.stream().allMatch(VALUE.asMatchPredicate());
    repeatedHeaders = canRepeat && names != null ? new RepeatedHeaders(names, head.syntax()) : null;
    int least = width;
    while (names == null
        && least > 1
        && least <= plan.columns().size()
        && plan.options().header().mayLack(plan.columns().get(least - 1))) {
      least--;
    }
    leastWidth = least;
  }

  void apply(Tokenizer tokenizer, Verdicts verdicts) {
    RecordIndex index = tokenizer.index();
    String mismatch = binding.mismatch();
    if (mismatch != null) {
      Fault fault = Fault.ofRecord(FaultCode.HEADER_MISMATCH, mismatch);
      IntStream.range(0, index.rows()).forEach(row -> verdicts.addStructural(row, fault));
      return;
    }
    if (repeatedHeaders != null) {
      repeatedHeaders.flag(tokenizer);
    }
    for (int number = 0; number < index.flawCount(); number++) {
      Fault fault = fault(tokenizer, number);
      if (fault != null) {
        verdicts.addStructural(index.flawRow(number), fault);
      }
    }
  }

  /** The rows that end before a field and take its default. */
  BitSet rowsWithout(int field, RecordIndex index) {
    BitSet rows = new BitSet(0);
    for (int number = 0; field >= leastWidth && number < index.flawCount(); number++) {
      if (index.flaw(number) == Flaw.FIELD_COUNT && index.flawDetail(number) <= field) {
        rows.set(index.flawRow(number));
      }
    }
    return rows;
  }

  private @Nullable Fault fault(Tokenizer tokenizer, int number) {
    RecordIndex index = tokenizer.index();
    int detail = index.flawDetail(number);
    return switch (index.flaw(number)) {
      case FIELD_COUNT -> fieldCount(detail, tokenizer, index.flawRow(number));
      case UNCLOSED_QUOTE -> inField(FaultCode.MALFORMED_QUOTE, detail, unclosedQuote());
      case TEXT_AFTER_QUOTE ->
          inField(FaultCode.MALFORMED_QUOTE, detail, "has text after its closing quote");
      case LOST_SEPARATOR ->
          inField(
              FaultCode.MALFORMED_QUOTE,
              detail,
              "closes a quote that opens within an earlier field: a separator may be missing");
      case INVALID_ENCODING ->
          inField(
              FaultCode.INVALID_ENCODING,
              detail,
              "has bytes that are not " + charset.name() + ": set encoding");
      case FIELD_TOO_LONG ->
          inField(
              FaultCode.TOO_LONG,
              detail,
              "is longer than maxCharsPerColumn (" + format.maxCharsPerColumn() + ")");
      case TOO_LARGE ->
          Fault.ofRecord(
              FaultCode.RECORD_TOO_LARGE,
              "the record is larger than maxRecordBytes (" + format.maxRecordBytes() + ")");
      case AMBIGUOUS_ESCAPE ->
          Fault.ofRecord(
              FaultCode.AMBIGUOUS_QUOTE,
              "a backslash inside quotes may be text or an escape: set escape to \" if it is text, or to \\ if it is an escape");
      case REPEATED_HEADER ->
          Fault.ofRecord(FaultCode.REPEATED_HEADER, "the record repeats the header");
    };
  }

  private String unclosedQuote() {
    if (format.multiLineLimit() == 0) {
      return "opens a quote that is not closed on its line, and multiLine is false";
    }
    boolean raisable = format.multiLineLimit() < format.maxRecordBytes();
    return "opens a quote that is not properly closed within "
        + (raisable
            ? "1 MiB (multiLine=true raises that limit to maxRecordBytes)"
            : "maxRecordBytes (" + format.maxRecordBytes() + ")");
  }

  private Fault inField(FaultCode code, int field, String explanation) {
    return field < width
        ? new Fault(code, binding.nameOf(field), null, null, explanation)
        : Fault.ofRecord(code, "field " + (field + 1) + " " + explanation);
  }

  private @Nullable Fault fieldCount(int fields, Tokenizer tokenizer, int row) {
    if (fields > format.maxColumns()) {
      String limit = ", more than maxColumns (" + format.maxColumns() + ")";
      return Fault.ofRecord(
          FaultCode.TOO_MANY_FIELDS, "the record has " + fields + " fields" + limit);
    } else if (fields >= leastWidth && fields < width) {
      return null;
    } else if (format.separator() == null && hasOtherSeparator(tokenizer, row)) {
      return wrongWidth(fields, ": if another character separates them, set sep");
    } else if (fields >= MAX_REMEMBERED_COUNT) {
      return wrongWidth(fields, "");
    }
    if (byFieldCount[fields] == null) {
      byFieldCount[fields] = wrongWidth(fields, "");
    }
    return byFieldCount[fields];
  }

  /** Only a file with no header can have been read with the wrong separator. */
  private boolean hasOtherSeparator(Tokenizer tokenizer, int row) {
    byte[] bytes = tokenizer.window().bytes();
    RecordIndex index = tokenizer.index();
    for (int at = index.start(row); binding.head().names() == null && at < index.end(row); at++) {
      if (bytes[at] == ';' || bytes[at] == '\t' || bytes[at] == '|') {
        return true;
      }
    }
    return false;
  }

  private Fault wrongWidth(int fields, String remedy) {
    String source = binding.head().names() == null ? "schema" : "header";
    return Fault.ofRecord(
        fields < width ? FaultCode.TOO_FEW_FIELDS : FaultCode.TOO_MANY_FIELDS,
        "the record has "
            + Wording.count(fields, "field")
            + " and the "
            + source
            + " has "
            + width
            + remedy);
  }
}
