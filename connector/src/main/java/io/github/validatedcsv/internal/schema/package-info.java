/**
 * Finds columns and types from the files: inference, which takes in every value, and suggestions.
 */
@NullMarked
package io.github.validatedcsv.internal.schema;

import org.jspecify.annotations.NullMarked;
