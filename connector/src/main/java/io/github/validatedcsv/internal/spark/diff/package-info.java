/** Compares Spark's own CSV reader with this one on a user's files. */
@NullMarked
package io.github.validatedcsv.internal.spark.diff;

import org.jspecify.annotations.NullMarked;
