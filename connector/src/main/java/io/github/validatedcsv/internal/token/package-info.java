/** Divides UTF-8 text into records and fields. It knows nothing of Spark, files or types. */
@NullMarked
package io.github.validatedcsv.internal.token;

import org.jspecify.annotations.NullMarked;
