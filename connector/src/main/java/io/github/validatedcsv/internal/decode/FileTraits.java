package io.github.validatedcsv.internal.decode;

/**
 * What a file itself says about its values.
 *
 * @param semicolons whether these separate its fields, which makes a decimal comma likely
 * @param exact whether this connector wrote it, so that {@code ""} is an empty string and not null
 */
public record FileTraits(boolean semicolons, boolean exact) {}
