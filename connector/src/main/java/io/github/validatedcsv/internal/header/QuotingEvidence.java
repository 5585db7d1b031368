package io.github.validatedcsv.internal.header;

import io.github.validatedcsv.internal.input.FileContent;
import io.github.validatedcsv.internal.input.Origin;
import io.github.validatedcsv.internal.input.SourceText;
import io.github.validatedcsv.internal.input.TextFile;
import io.github.validatedcsv.internal.token.Dialect;
import io.github.validatedcsv.internal.token.QuotingSigns;
import io.github.validatedcsv.internal.token.TextWindow;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** What a file's name and its start say of its quotes, looked into when first asked. */
public final class QuotingEvidence {
  private final TextFile file;
  private final FileHead head;
  private @Nullable QuotingSigns signs;

  public QuotingEvidence(TextFile file, FileHead head) {
    this.file = file;
    this.head = head;
  }

  public Dialect dialect() {
    Dialect shown = file.origin().isExact() ? Dialect.SPARK : signs().dialect();
    return shown == Dialect.UNKNOWN && file.origin() != Origin.UNKNOWN ? Dialect.SPARK : shown;
  }

  /** Whether the file's writer quotes its values, so that a line break within quotes is meant. */
  public boolean quotesOnPurpose() {
    return file.origin().quotesValues() || signs().protectsValues();
  }

  private QuotingSigns signs() {
    if (signs == null) {
      SourceText text = file.open(file.start(), FileContent.PREFIX_BYTES, 0, false);
      boolean cut = file.end() > FileContent.PREFIX_BYTES;
      try {
        signs =
            QuotingSigns.of(
                new TextWindow(text, head.syntax()), head.syntax(), head.physicalWidth(), cut);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    return signs;
  }
}
