/** The counts of a read. */
@NullMarked
package io.github.validatedcsv.metrics;

import org.jspecify.annotations.NullMarked;
