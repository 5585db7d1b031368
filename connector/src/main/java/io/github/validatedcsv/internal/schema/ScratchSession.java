package io.github.validatedcsv.internal.schema;

import io.github.validatedcsv.internal.contract.ReadOptions;
import io.github.validatedcsv.internal.counts.StatsRegistry;
import io.github.validatedcsv.internal.spark.bridge.Sessions;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;

/**
 * A copy of a session for a tool that reads on the user's behalf. Its reads stay out of the user's
 * counts, and session defaults are turned into options, so that the tool can take them away.
 *
 * @param options mutable; keys are compared in any letter case
 */
public record ScratchSession(SparkSession session, Map<String, String> options) {
  /** Copies a session for a read with these options. */
  public static ScratchSession of(SparkSession spark, Map<String, String> given) {
    SparkSession copy = StatsRegistry.cloneWithOwnCounts(spark);
    Map<String, String> settings = Sessions.settings(copy);
    settings.keySet().stream()
        .filter(key -> key.startsWith(ReadOptions.DEFAULT_PREFIX))
        .forEach(copy.conf()::unset);
    return new ScratchSession(copy, ReadOptions.withSessionDefaults(given, settings));
  }

  /** The options as they stand now, checked. */
  public ReadOptions checkedOptions() {
    return ReadOptions.parse(options, Sessions.settings(session));
  }

  /** A reader that counts bad records and goes on, however many there are. */
  public DataFrameReader lenientReader() {
    Map<String, String> lenient = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    lenient.putAll(options);
    lenient.remove("maxBadRecords");
    lenient.remove("maxBadRatio");
    lenient.put("mode", "DROPMALFORMED");
    return session.read().format("validatedcsv").options(lenient);
  }
}
