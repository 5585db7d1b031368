/** Turns a store's bad records into a file for their sender. */
@NullMarked
package io.github.validatedcsv.internal.rejects;

import org.jspecify.annotations.NullMarked;
