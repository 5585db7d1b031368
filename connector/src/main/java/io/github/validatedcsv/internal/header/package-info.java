/** Finds each file's header and separator, and binds its names to the declared columns. */
@NullMarked
package io.github.validatedcsv.internal.header;

import org.jspecify.annotations.NullMarked;
