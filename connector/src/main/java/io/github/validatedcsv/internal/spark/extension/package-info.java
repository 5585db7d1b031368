/** The rules that the connector adds to a session's analyzer, optimizer and planner. */
@NullMarked
package io.github.validatedcsv.internal.spark.extension;

import org.jspecify.annotations.NullMarked;
