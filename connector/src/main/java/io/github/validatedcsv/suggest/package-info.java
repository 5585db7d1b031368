/** A suggested schema. */
@NullMarked
package io.github.validatedcsv.suggest;

import org.jspecify.annotations.NullMarked;
