package io.github.validatedcsv.internal.header;

import io.github.validatedcsv.internal.input.FileContent;
import io.github.validatedcsv.internal.input.SourceText;
import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.token.LeadingRecords;
import io.github.validatedcsv.internal.token.TextWindow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Whether the start of a file shows it to be RFC 4180, looked into when first asked. */
public final class DialectEvidence implements BooleanSupplier {
  private final TextFile file;
  private final FileHead head;
  private @Nullable Boolean prefersRfc;

  public DialectEvidence(TextFile file, FileHead head) {
    this.file = file;
    this.head = head;
  }

  @Override
  public boolean getAsBoolean() {
    if (prefersRfc == null) {
      SourceText text = file.open(file.start(), FileContent.PREFIX_BYTES, 0, false);
      TextWindow window = new TextWindow(text, head.syntax());
      boolean cut = file.end() > FileContent.PREFIX_BYTES;
      try {
        prefersRfc = new LeadingRecords(window, head.syntax(), head.width()).showRfcDialect(cut);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    return prefersRfc;
  }
}
