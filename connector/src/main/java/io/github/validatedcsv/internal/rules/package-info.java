/** Business rules: Spark SQL conditions, compiled by Catalyst and checked in the reader. */
@NullMarked
package io.github.validatedcsv.internal.rules;

import org.jspecify.annotations.NullMarked;
