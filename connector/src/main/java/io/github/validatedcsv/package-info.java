/** What applications and Spark name. Nothing under {@code internal} is API. */
@NullMarked
package io.github.validatedcsv;

import org.jspecify.annotations.NullMarked;
