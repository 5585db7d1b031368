/**
 * The one pipeline behind every route: a split becomes text, fields, values, verdicts and batches.
 */
@NullMarked
package io.github.validatedcsv.internal.read;

import org.jspecify.annotations.NullMarked;
