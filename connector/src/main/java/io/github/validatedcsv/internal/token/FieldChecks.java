package io.github.validatedcsv.internal.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Checks a record from the plain path for undecodable bytes and overlong fields. */
final class FieldChecks {
  private FieldChecks() {}

  /** Adds flaws for the row that is about to be added, and empties the fields concerned. */
  static void apply(byte[] bytes, int start, RecordParser record, int maxChars, RecordIndex index) {
    FieldSpans fields = record.fields;
    if (!isUtf8(bytes, start, record.end)) {
      int first = fields.count;
      for (int field = fields.count - 1; field >= 0; field--) {
        if (!isUtf8(bytes, fields.starts[field], fields.ends[field])) {
          empty(fields, field);
          first = field;
        }
      }
      index.addFlaw(index.rows(), Flaw.INVALID_ENCODING, first);
    }
    for (int field = 0; maxChars >= 0 && field < fields.count; field++) {
      int length = fields.ends[field] - fields.starts[field];
      if (length > maxChars
          && new String(bytes, fields.starts[field], length, UTF_8).length() > maxChars) {
        empty(fields, field);
        index.addFlaw(index.rows(), Flaw.FIELD_TOO_LONG, field);
      }
    }
  }

  private static void empty(FieldSpans fields, int field) {
    fields.ends[field] = fields.starts[field];
    fields.quoted[field] = false;
  }

  private static boolean isUtf8(byte[] bytes, int from, int to) {
    long seen = 0;
    for (int index = from; index < to; index += Long.BYTES) {
      seen |= Words.at(bytes, index);
    }
    if ((seen & Words.TOPS) == 0) {
      return true;
    }
    ByteBuffer text = ByteBuffer.wrap(bytes, from, to - from);
    return !UTF_8.newDecoder().decode(text, CharBuffer.allocate(to - from), true).isError();
  }
}
