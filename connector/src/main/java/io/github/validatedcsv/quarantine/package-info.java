/** The quarantine store, as applications see it. */
@NullMarked
package io.github.validatedcsv.quarantine;

import org.jspecify.annotations.NullMarked;
