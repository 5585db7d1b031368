package io.github.validatedcsv.internal.rules;

import io.github.validatedcsv.internal.wording.Fault;

/** The faults of a batch: those that parsing found, and the place for those that rules find. */
public interface RuleFaults {
  /** Whether this field failed to parse. Rules that use it are not evaluated. */
  boolean isUnparsed(int row, int column);

  /** Whether the record's structure is broken. No rule is evaluated for it. */
  boolean isBroken(int row);

  /** Whether the record has no fault so far. */
  boolean isFaultless(int row);

  /** Records a violation. Rows come in ascending order. */
  void add(int row, Fault fault);
}
