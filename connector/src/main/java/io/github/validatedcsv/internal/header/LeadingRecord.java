package io.github.validatedcsv.internal.header;

import io.github.validatedcsv.internal.token.Flaw;
import io.github.validatedcsv.internal.token.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record near the top of a file, as one separator divides it.
 *
 * @param linesBefore the physical lines above it
 * @param lines the physical lines up to its end
 * @param end the offset of the line after it
 */
record LeadingRecord(
    Syntax syntax,
    List<String> fields,
    @Nullable Flaw flaw,
    @Nullable String flawedText,
    long linesBefore,
    long lines,
    long end) {

  int filled() {
    return (int) fields.stream().filter(field -> !field.isBlank()).count();
  }

  /** Whether it could be a row of a table of this width, rather than a title. */
  boolean looksLikeData(int width) {
    return fields.size() >= width
        && (filled() * 2 > width || (filled() >= 2 && fields.get(0).matches("\\d+")));
  }

  boolean endsInEmptyField() {
    return fields.size() > 1 && fields.get(fields.size() - 1).isEmpty();
  }

  boolean hasNumber() {
    return fields.stream().anyMatch(field -> field.matches("(?s)-?\\d.*"));
  }
}
