/** What a read demands of its files: columns, options and rules, checked and immutable. */
@NullMarked
package io.github.validatedcsv.internal.contract;

import org.jspecify.annotations.NullMarked;
