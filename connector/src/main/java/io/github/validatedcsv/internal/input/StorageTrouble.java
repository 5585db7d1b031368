package io.github.validatedcsv.internal.input;

import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Marks a failure as the storage's, and so as no verdict on the file. Libraries wrap failures in
 * their own, and users catch them by type, so the mark is added to one and does not replace it.
 */
public final class StorageTrouble extends Exception {
  private static final long serialVersionUID = 1L;

  private StorageTrouble() {
    super("This came from the file system, and not from the file's content", null, false, false);
  }

  static void mark(Exception failure) {
    failure.addSuppressed(new StorageTrouble());
  }

  public static boolean caused(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .flatMap(link -> Stream.of(link.getSuppressed()))
        .anyMatch(StorageTrouble.class::isInstance);
  }
}
