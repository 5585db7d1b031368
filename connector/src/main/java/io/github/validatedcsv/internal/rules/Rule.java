package io.github.validatedcsv.internal.rules;

import io.github.validatedcsv.internal.spark.bridge.Condition;
import java.io.Serializable;

/**
 * A compiled rule.
 *
 * @param text the rule as messages show it
 */
record Rule(String name, String text, Condition condition) implements Serializable {}
