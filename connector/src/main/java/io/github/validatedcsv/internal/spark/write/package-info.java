/** Writes files that read back, and keeps an overwrite from losing data. */
@NullMarked
package io.github.validatedcsv.internal.spark.write;

import org.jspecify.annotations.NullMarked;
