package io.github.validatedcsv.quarantine;

import org.jspecify.annotations.Nullable;

/**
 * The store could not be written. Not an {@link java.io.IOException}, so that it is never taken for
 * damage to the input, which {@code ignoreCorruptFiles} would let pass.
 */
public final class QuarantineException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Made by the connector. */
  public QuarantineException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
