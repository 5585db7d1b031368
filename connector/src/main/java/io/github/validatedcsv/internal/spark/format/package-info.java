/** The V1 file format, through which Spark runs tables, writes and streams. */
@NullMarked
package io.github.validatedcsv.internal.spark.format;

import org.jspecify.annotations.NullMarked;
