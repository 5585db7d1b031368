/** Small sources whose rows are made on the driver: counts, reports and suggestions. */
@NullMarked
package io.github.validatedcsv.internal.spark.source;

import org.jspecify.annotations.NullMarked;
