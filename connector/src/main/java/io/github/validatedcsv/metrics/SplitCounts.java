package io.github.validatedcsv.metrics;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one task saw in one split of one file.
 *
 * @param file the file's URI, URL-encoded as {@code input_file_name()} gives it
 * @param listedFile the same, but for an entry of an archive the archive's, whose length and time
 *     it has
 * @param lines the physical lines that the split owns
 * @param linesInDoubt the lines, past their first, of records that stray quotes may have joined
 * @param complete whether the split was read to its end
 * @param failure the error that {@code ignoreCorruptFiles} or {@code ignoreMissingFiles} let pass
 */
public record SplitCounts(
    String file,
    String listedFile,
    long fileLength,
    long modificationTime,
    long splitStart,
    long splitLength,
    long valid,
    long bad,
    long skipped,
    long lines,
    long linesInDoubt,
    boolean complete,
    @Nullable String failure,
    HeaderNotes header,
    List<FaultCount> faults,
    SplitNotes notes)
    implements Serializable {

  /** Every record read, whatever its verdict. */
  public long records() {
    return valid + bad + skipped;
  }

  /** The same counts with other notes and faults. */
  public SplitCounts with(HeaderNotes sameHeader, List<FaultCount> kept, SplitNotes sameNotes) {
    return new SplitCounts(
        file,
        listedFile,
        fileLength,
        modificationTime,
        splitStart,
        splitLength,
        valid,
        bad,
        skipped,
        lines,
        linesInDoubt,
        complete,
        failure,
        sameHeader,
        kept,
        sameNotes);
  }

  /** The lines, past their first, of records that have several. */
  public long continuationLines() {
    return lines + notes.footerLines() - notes.headerLines() - records();
  }

  /** The offset at which the split ends. */
  public long splitEnd() {
    return splitStart + splitLength;
  }

  /** Whether the reader went as far as it could, rather than being stopped by the query. */
  public boolean finished() {
    return complete || failure != null;
  }
}
