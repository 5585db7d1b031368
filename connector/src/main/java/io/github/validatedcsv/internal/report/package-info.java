/** Turns the counts of a read into a report for people: text, JSON or one HTML page. */
@NullMarked
package io.github.validatedcsv.internal.report;

import org.jspecify.annotations.NullMarked;
