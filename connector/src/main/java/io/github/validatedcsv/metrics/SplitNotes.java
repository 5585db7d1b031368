package io.github.validatedcsv.metrics;

import java.io.Serializable;
import java.util.Map;

/**
 * What a task saw in a split beside its records.
 *
 * @param empty whether the file has no content
 * @param footerLines the lines dropped at the file's end, which are among the skipped ones
 * @param footer their text, shortened; empty if there are none
 * @param warned the valid records that failed a warning
 * @param warnings how many failed each, by its name
 */
public record SplitNotes(
    boolean empty,
    long headerLines,
    long footerLines,
    String footer,
    long warned,
    Map<String, Long> warnings)
    implements Serializable {
  /** For a split that was not opened. */
  public static final SplitNotes NONE = new SplitNotes(false, 0, 0, "", 0, Map.of());
}
