/** The passes over a query's files that come before its scan, and their one runner. */
@NullMarked
package io.github.validatedcsv.internal.pass;

import org.jspecify.annotations.NullMarked;
