/** What a read needs of a table that Spark owns: its options and its partitions. */
@NullMarked
package io.github.validatedcsv.internal.spark.table;

import org.jspecify.annotations.NullMarked;
