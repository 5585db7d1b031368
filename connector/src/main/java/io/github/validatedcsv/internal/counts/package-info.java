/** Carries the counts of each split from its task to the driver and keeps them for the session. */
@NullMarked
package io.github.validatedcsv.internal.counts;

import org.jspecify.annotations.NullMarked;
