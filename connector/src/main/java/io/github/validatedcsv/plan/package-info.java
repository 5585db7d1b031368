/** The error of a query that is over its budget. */
@NullMarked
package io.github.validatedcsv.plan;

import org.jspecify.annotations.NullMarked;
