/** Plain Java faces for the parts of Spark's internals that the rest of the connector needs. */
@NullMarked
package io.github.validatedcsv.internal.spark.bridge;

import org.jspecify.annotations.NullMarked;
