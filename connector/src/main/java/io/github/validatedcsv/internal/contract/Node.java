package io.github.validatedcsv.internal.contract;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * A part of a YAML or JSON document: a text as it was typed, a list or a mapping.
 *
 * @param key the key under which it stands, for messages
 */
record Node(
    int line,
    String key,
    @Nullable String scalar,
    @Nullable List<Node> list,
    @Nullable Map<String, Node> mapping) {
  private static final int MAX_DEPTH = 20;

  /** What is wrong at a line of the document. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(int line, String reason) {
      super("line " + Math.max(line, 1) + ": " + reason);
    }
  }

  /** Reads tokens only, so that no document can have a class loaded or an alias expanded. */
  static Node parse(String text, boolean json) throws IOException {
    try (JsonParser parser = (json ? new JsonFactory() : new YAMLFactory()).createParser(text)) {
      if (parser.nextToken() == null) {
        throw new Refusal(1, "it is empty");
      }
      Node root = read(parser, "the contract", lineOf(parser), 0);
      if (parser.nextToken() != null) {
        throw new Refusal(lineOf(parser), "a second document begins");
      }
      return root;
    } catch (JsonProcessingException malformed) {
      if (malformed.getCause() instanceof MarkedYAMLException marked) {
        throw new Refusal(marked.getProblemMark().getLine() + 1, brief(marked.getProblem()));
      }
      JsonLocation place = malformed.getLocation();
      throw new Refusal(
          place == null ? 1 : place.getLineNr(), brief(malformed.getOriginalMessage()));
    }
  }

  static String brief(@Nullable String message) {
    return Wording.escape(
        Wording.shorten(String.valueOf(message).strip().lines().findFirst().orElse(""), 200));
  }

  private static int lineOf(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  private static Node read(JsonParser parser, String key, int line, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new Refusal(line, "it is nested more than " + MAX_DEPTH + " deep");
    } else if (parser instanceof YAMLParser yaml
        && (yaml.isCurrentAlias() || yaml.getTypeId() != null)) {
      // YAML would take the first character, or word, off a rule such as ! (a = b).
      throw new Refusal(
          line, "aliases and tags are not read: put a value that starts with * or ! in quotes");
    } else if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser, key, lineOf(parser), depth + 1));
      }
      return new Node(line, key, null, items, null);
    } else if (!parser.hasToken(JsonToken.START_OBJECT)) {
      return new Node(line, key, parser.getText(), null, null);
    }
    Map<String, Node> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      int keyLine = lineOf(parser);
      parser.nextToken();
      if (members.put(name, read(parser, name, keyLine, depth + 1)) != null) {
        throw new Refusal(keyLine, Wording.quote(name) + " is there twice");
      }
    }
    return new Node(line, key, null, null, members);
  }

  String text() {
    if (scalar == null) {
      throw refusal("must be a single value; quote it if it starts with [ or {");
    }
    return scalar;
  }

  /** The items of a list. Anything else is a list of one. */
  List<Node> items() {
    return list == null ? List.of(this) : list;
  }

  List<String> texts() {
    return items().stream().map(Node::text).toList();
  }

  Collection<Node> members() {
    if (mapping == null && !"".equals(scalar)) {
      throw refusal("must be a mapping of keys to values");
    }
    return mapping == null ? List.of() : mapping.values();
  }

  Optional<Node> get(String name) {
    return Optional.ofNullable(mapping == null ? null : mapping.get(name));
  }

  Node require(String name) {
    return get(name).orElseThrow(() -> refusal("has no " + name));
  }

  Refusal refusal(String reason) {
    return new Refusal(line, Wording.quote(key) + " " + reason);
  }

  Refusal unknown(Collection<String> known) {
    return refusal(
        "is not a known key"
            + Wording.nearest(key, known).map(near -> ": use " + Wording.quote(near)).orElse(""));
  }
}
