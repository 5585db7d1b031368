package io.github.validatedcsv.internal.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/** Makes field columns for tests in other packages. */
public final class TestColumns {
  private TestColumns() {}

  /** The texts end to end, so that a decoder that reads past one meets the next. */
  public static FieldColumn of(List<String> texts) {
    FieldColumn column = new FieldColumn();
    column.resize(texts.size());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int row = 0; row < texts.size(); row++) {
      column.starts[row] = bytes.size();
      bytes.writeBytes(texts.get(row).getBytes(UTF_8));
      column.lengths[row] = bytes.size() - column.starts[row];
    }
    bytes.writeBytes("7".repeat(64).getBytes(UTF_8));
    column.bytes = bytes.toByteArray();
    return column;
  }
}
