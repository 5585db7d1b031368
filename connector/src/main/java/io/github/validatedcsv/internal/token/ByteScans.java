package io.github.validatedcsv.internal.token;

import java.util.Optional;

/** Chooses the scan for this JVM. The property {@code validatedcsv.scan} overrides the choice. */
final class ByteScans {
  static final ByteScan BEST = choose();

  private ByteScans() {}

  private static ByteScan choose() {
    // Before Java 21, turning a vector mask into bits is slower than the word scan.
    String usual = Runtime.version().feature() >= 21 ? "vector" : "words";
    return System.getProperty("validatedcsv.scan", usual).equals("vector")
        ? vector().orElseGet(WordScan::new)
        : new WordScan();
  }

  /** The Vector API scan, if the JVM was started with its module. */
  static Optional<ByteScan> vector() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return Optional.empty();
    }
    try {
      Class<?> type = Class.forName(ByteScans.class.getPackageName() + ".VectorScan");
      return Optional.of((ByteScan) type.getDeclaredConstructor().newInstance());
    } catch (ReflectiveOperationException | LinkageError changedApi) {
      return Optional.empty();
    }
  }
}
