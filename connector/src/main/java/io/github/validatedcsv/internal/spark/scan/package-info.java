/** The batch read: its definition, its files and its DataSource V2 scan. */
@NullMarked
package io.github.validatedcsv.internal.spark.scan;

import org.jspecify.annotations.NullMarked;
