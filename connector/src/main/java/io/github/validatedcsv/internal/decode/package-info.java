/**
 * Turns fields into typed vectors. A fast decoder takes the common spellings of a type and leaves
 * the rest to a parser, which alone decides what is a fault.
 */
@NullMarked
package io.github.validatedcsv.internal.decode;

import org.jspecify.annotations.NullMarked;
