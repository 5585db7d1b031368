/** Keeps bad records as JSON Lines, each once, whatever Spark retries or repeats. */
@NullMarked
package io.github.validatedcsv.internal.quarantine;

import org.jspecify.annotations.NullMarked;
