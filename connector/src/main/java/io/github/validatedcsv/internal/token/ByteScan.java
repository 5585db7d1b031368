package io.github.validatedcsv.internal.token;

/** Finds the bytes that matter to CSV, 64 at a time, as one bit each. */
interface ByteScan {
  /** Fills the strip's masks for {@code blocks} blocks of 64 bytes from {@code from}. */
  void scan(byte[] bytes, int from, int blocks, Strip strip);
}
