package io.github.validatedcsv.internal.header;

import io.github.validatedcsv.error.UnreadableFileException;
import io.github.validatedcsv.internal.token.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file says about the rest.
 *
 * @param names the header as written; null if the file has none
 * @param width the number of fields that a record must have
 * @param bodyStart the offset of the first line after the header
 * @param lines the physical lines before that
 * @param skippedLines those of them that are not the header
 * @param problem why no header could be read, if so
 */
public record FileHead(
    Syntax syntax,
    @Nullable List<String> names,
    int width,
    long bodyStart,
    long lines,
    long skippedLines,
    @Nullable UnreadableFileException problem) {}
