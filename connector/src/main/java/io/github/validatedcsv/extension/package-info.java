/** The session extension, under the name that {@code spark.sql.extensions} takes. */
@NullMarked
package io.github.validatedcsv.extension;

import org.jspecify.annotations.NullMarked;
