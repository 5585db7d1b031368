/** The codes of faults, and the error for a file that does not fit its read. */
@NullMarked
package io.github.validatedcsv.error;

import org.jspecify.annotations.NullMarked;
