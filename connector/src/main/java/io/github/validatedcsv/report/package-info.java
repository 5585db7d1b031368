/** The report of a read. */
@NullMarked
package io.github.validatedcsv.report;

import org.jspecify.annotations.NullMarked;
