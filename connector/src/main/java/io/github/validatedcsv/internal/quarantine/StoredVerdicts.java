package io.github.validatedcsv.internal.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.validatedcsv.internal.wording.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts that a store has for one cell. A verdict is a record's offset with the code, column
 * and rule of each fault; its wording may change from release to release.
 */
final class StoredVerdicts {
  private static final ObjectMapper JSON = new ObjectMapper();

  static {
    JSON.getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build());
  }

  /** Sorted. A cell can have millions, so only their hashes are kept. */
  private final long[] hashes;

  StoredVerdicts(StoreDirectory store, List<Store.Cell> cells) throws IOException {
    LongStream.Builder found = LongStream.builder();
    for (Store.Cell cell : cells) {
      Path file = new Path(store.root(), cell.fileName());
      if (store.fileSystem().exists(file)) {
        try (InputStream lines = store.fileSystem().open(file);
            MappingIterator<JsonNode> records = JSON.readerFor(JsonNode.class).readValues(lines)) {
          records.forEachRemaining(record -> found.add(hash(record)));
        }
      }
    }
    hashes = found.build().sorted().toArray();
  }

  boolean contains(long offset, List<Fault> faults) {
    if (hashes.length == 0) {
      return false;
    }
    List<@Nullable String> kinds = new ArrayList<>();
    faults.forEach(it -> Collections.addAll(kinds, it.code().name(), it.column(), it.rule()));
    return Arrays.binarySearch(hashes, hash(offset, kinds)) >= 0;
  }

  private static long hash(JsonNode record) {
    List<@Nullable String> kinds = new ArrayList<>();
    for (JsonNode error : record.path("errors")) {
      Stream.of("code", "column", "rule").forEach(part -> kinds.add(error.path(part).textValue()));
    }
    return hash(record.path("offset").asLong(), kinds);
  }

  private static long hash(long offset, List<@Nullable String> kinds) {
    return MurmurHash3.hash128x64((offset + " " + kinds).getBytes(UTF_8))[0];
  }
}
