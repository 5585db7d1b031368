package io.github.validatedcsv.internal.counts;

import io.github.validatedcsv.internal.spark.bridge.Inbox;
import io.github.validatedcsv.metrics.FileStats;
import io.github.validatedcsv.metrics.ReadStats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** The counts of one read, over all its scans. Guarded by the lock of its {@link SessionCounts}. */
final class ReadCounts {
  private static final int MAX_STREAMS = 8;

  final CollectionAccumulator<byte[]> inbox;

  /** Two streaming queries over one source each have their own progress. Batch scans share "". */
  private final Map<String, Ledger> ledgers = new LinkedHashMap<>(4, 0.75f, true);

  private Ledger latest = new Ledger();
  private String name = "";
  private @Nullable Listing listing;
  long loadedAt = Long.MIN_VALUE;

  ReadCounts(SparkContext context, SessionCounts owner) {
    inbox =
        Inbox.of(
            context,
            bytes -> {
              CountsSink.Message message = CountsSink.Message.of(bytes);
              synchronized (owner) {
                receive(message);
              }
            });
  }

  void describe(String name, @Nullable Listing listing) {
    this.name = name;
    this.listing = listing;
    if (listing != null) {
      loadedAt = Math.max(loadedAt, listing.loadedAt());
      latest = ledger("");
      latest.retain(listing);
    }
  }

  long fileCount() {
    long counted = ledgers.values().stream().mapToLong(Ledger::size).sum();
    return Math.max(counted, listing == null ? 0 : listing.files().size());
  }

  ReadStats stats() {
    if (listing == null) {
      List<FileStats> files = latest.files();
      return new ReadStats(name, files, !files.isEmpty());
    }
    latest.retain(listing);
    return new ReadStats(
        name,
        latest.files(),
        listing.whole() && latest.listedFiles() == listing.files().size(),
        listing.notes());
  }

  private void receive(CountsSink.Message message) {
    // A listed read inside a streaming query is the static side of a join.
    String stream = listing == null ? message.stream() : "";
    latest = ledger(stream);
    latest.add(message.scan(), message.counts());
    if (!stream.isEmpty()) {
      latest.foldOldFiles(message.scan());
    }
  }

  private Ledger ledger(String stream) {
    Ledger ledger = ledgers.computeIfAbsent(stream, unused -> new Ledger());
    if (ledgers.size() > MAX_STREAMS) {
      ledgers.remove(ledgers.keySet().iterator().next());
    }
    return ledger;
  }
}
