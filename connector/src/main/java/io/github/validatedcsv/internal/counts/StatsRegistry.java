package io.github.validatedcsv.internal.counts;

import io.github.validatedcsv.internal.spark.bridge.Sessions;
import io.github.validatedcsv.metrics.ReadStats;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The driver's counts, kept apart by session and for as long as the session lives. */
public final class StatsRegistry {
  /**
   * Spark runs streams and cached plans in clones of the user's session. A clone inherits settings,
   * so this one leads it to its parent's counts. Spark redacts settings with "token" in the name.
   */
  private static final String TOKEN_SETTING = "spark.validatedcsv.internal.sessionToken";

  private static final Map<SparkSession, SessionCounts> BY_SESSION = new WeakHashMap<>();
  private static final Map<String, WeakReference<SessionCounts>> BY_TOKEN = new HashMap<>();

  private StatsRegistry() {}

  /** Makes later clones of the session count towards it. To be called when a read is defined. */
  public static void attach(SparkSession spark) {
    countsOf(spark);
  }

  /** A copy of the session whose reads do not show in the original's counts. */
  public static SparkSession cloneWithOwnCounts(SparkSession spark) {
    SparkSession clone = Sessions.copy(spark);
    clone.conf().unset(TOKEN_SETTING);
    attach(clone);
    return clone;
  }

  /**
   * Starts a scan of a read.
   *
   * @param listing its files; null if they are not known beforehand, as in a stream
   */
  public static CountsSink open(
      SparkSession spark, CountsKey key, String name, @Nullable Listing listing) {
    return countsOf(spark).open(spark.sparkContext(), key, name, listing);
  }

  /** The counts of these reads, together. A read that has not run makes them incomplete. */
  public static ReadStats stats(SparkSession spark, Collection<CountsKey> keys) {
    return countsOf(spark).stats(keys);
  }

  /**
   * The counts of the session, one element for each name. Where several reads of one name covered a
   * file, the latest speaks for it.
   */
  public static List<ReadStats> statsByName(SparkSession spark) {
    return countsOf(spark).statsByName();
  }

  private static synchronized SessionCounts countsOf(SparkSession spark) {
    SessionCounts counts = BY_SESSION.get(spark);
    if (counts == null) {
      WeakReference<SessionCounts> parent = BY_TOKEN.get(spark.conf().get(TOKEN_SETTING, ""));
      counts = parent == null ? null : parent.get();
    }
    if (counts == null) {
      counts = new SessionCounts(UUID.randomUUID().toString());
      BY_TOKEN.values().removeIf(reference -> reference.refersTo(null));
      BY_TOKEN.put(counts.token(), new WeakReference<>(counts));
    }
    BY_SESSION.put(spark, counts);
    // Set on every call, since RESET removes it.
    spark.conf().set(TOKEN_SETTING, counts.token());
    return counts;
  }
}
