/** Turns ranges of a file into UTF-8 text, and finds where a split's records begin and end. */
@NullMarked
package io.github.validatedcsv.internal.input;

import org.jspecify.annotations.NullMarked;
