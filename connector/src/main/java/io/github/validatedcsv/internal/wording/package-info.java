/** How faults, figures and users' text are put into words. */
@NullMarked
package io.github.validatedcsv.internal.wording;

import org.jspecify.annotations.NullMarked;
