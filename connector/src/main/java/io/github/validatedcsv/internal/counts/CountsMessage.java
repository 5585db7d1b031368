package io.github.validatedcsv.internal.counts;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.validatedcsv.metrics.SplitCounts;

/**
 * One accumulator entry. It travels as a string because the driver cannot load our classes from a
 * task result when the jar came by {@code ADD JAR} or Spark Connect's {@code addArtifact}.
 *
 * @param scan the number of the scan that planned the split; later scans have higher ones
 * @param stream the id of the streaming query that read it, or empty
 */
record CountsMessage(long scan, String stream, SplitCounts counts) {
  private static final ObjectMapper JSON = new ObjectMapper();

  String encode() {
    try {
      return JSON.writeValueAsString(this);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("Cannot encode the counts of " + counts.file(), e);
    }
  }

  static CountsMessage decode(String text) {
    try {
      return JSON.readValue(text, CountsMessage.class);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("Cannot decode the counts that a task sent", e);
    }
  }
}
