package io.github.validatedcsv.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.validatedcsv.internal.spark.bridge.Schemas;
import io.github.validatedcsv.internal.wording.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A file that gives a read its columns and options. */
public record ContractFile(Optional<StructType> columns, Map<String, String> options) {
  private static final int MAX_BYTES = 1 << 20;

  /** The sections whose members are options, by the prefix that those have. */
  static final Map<String, String> SECTIONS =
      Map.of("rules", "rule.", "warnings", "warn.", "fileRules", "fileRule.");

  private static final List<String> OTHER_KEYS =
      List.of("$schema", "name", "description", "columns", "options");

  /** Reads a contract of our own form, or a Frictionless Table Schema or Data Resource. */
  public static ContractFile load(String path, Configuration configuration) {
    String shown = "Cannot use the contract " + Wording.escape(Wording.withoutCredentials(path));
    try (InputStream in = new Path(path).getFileSystem(configuration).open(new Path(path))) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      String text = new String(bytes, UTF_8).replaceFirst("^\uFEFF", "");
      if (bytes.length > MAX_BYTES) {
        throw new Node.Refusal(
            StringUtils.countMatches(text, '\n') + 1, "it passes the limit of 1 MiB");
      }
      return parse(text, path.toLowerCase(Locale.ROOT).endsWith(".json"));
    } catch (Node.Refusal refusal) {
      throw new IllegalArgumentException(shown + ", " + refusal.getMessage());
    } catch (IOException failure) {
      throw new IllegalArgumentException(
          shown + ": " + Node.brief(Wording.withoutCredentials(failure.toString())));
    }
  }

  static ContractFile parse(String text, boolean json) throws IOException {
    int undecodable = text.indexOf('\uFFFD');
    if (undecodable >= 0) {
      throw new Node.Refusal(
          StringUtils.countMatches(text.substring(0, undecodable), '\n') + 1, "it is not UTF-8");
    }
    Node root = Node.parse(text, json);
    Draft draft = new Draft();
    if (Frictionless.recognises(root)) {
      new Frictionless(draft).translate(root);
    } else {
      root.members().forEach(section -> addSection(section, draft));
    }
    return draft.finish();
  }

  private static void addSection(Node section, Draft draft) {
    String prefix = SECTIONS.get(section.key());
    if (prefix != null) {
      for (Node member : section.members()) {
        if (member.text().isBlank()) {
          throw member.refusal("has no condition; within { }, put one that has a comma in quotes");
        }
        draft.option(prefix + member.key(), member.text(), member);
      }
      return;
    }
    switch (section.key()) {
      case "name" -> draft.option("name", section.text(), section);
      case "columns" -> section.members().forEach(column -> addColumn(column, draft));
      case "options" -> section.members().forEach(option -> addOption(option, draft));
      case "$schema", "description" -> {}
      default ->
          throw OptionNames.canonical(section.key()) != null
              ? section.refusal("belongs under \"options\"")
              : section.unknown(
                  Stream.concat(OTHER_KEYS.stream(), SECTIONS.keySet().stream()).toList());
    }
  }

  private static void addColumn(Node column, Draft draft) {
    if (column.mapping() == null) {
      draft.column(column.key(), column.text(), column);
      return;
    }
    for (Node member : column.members()) {
      if (member.key().equals("type")) {
        draft.column(column.key(), member.text(), member);
      } else if (OptionNames.ofColumns().stream().anyMatch(member.key()::equalsIgnoreCase)) {
        draft.option(member.key() + "." + column.key(), valueOf(member), member);
      } else if (member.key().matches("(?i)nullable|required|not_?null")) {
        throw member.refusal(
            "is not a known key: for a column that must have a value, write NOT NULL in its type");
      } else if (!member.key().equals("description")) {
        throw member.unknown(
            Stream.concat(Stream.of("type"), OptionNames.ofColumns().stream()).toList());
      }
    }
    column.require("type");
  }

  private static void addOption(Node option, Draft draft) {
    String key = option.key();
    boolean known =
        key.contains(".")
            ? OptionNames.canonical(key) != null
            : OptionNames.inContracts().stream().anyMatch(key::equalsIgnoreCase);
    if (!known) {
      throw OptionNames.complaint(key)
          .map(why -> new Node.Refusal(option.line(), why))
          .orElseGet(
              () ->
                  option.unknown(
                      OptionNames.inContracts().stream()
                          .filter(name -> !name.equals(key))
                          .toList()));
    }
    draft.option(key, valueOf(option), option);
  }

  private static String valueOf(Node option) {
    return option.list() != null && OptionNames.isList(option.key())
        ? ListOption.of(option.texts())
        : option.text();
  }

  /**
   * The schema of a read that may have declared one too. Spark cannot carry NOT NULL and lengths on
   * every route, so a declaration may lack them.
   *
   * @param partitions the columns that a table adds for its directories
   */
  public @Nullable StructType reconcile(
      @Nullable StructType declared, Collection<String> partitions, ReadOptions settings) {
    if (declared == null || columns.isEmpty()) {
      return columns.orElse(declared);
    }
    Predicate<StructField> inFiles =
        field ->
            ConnectorColumn.named(field.name(), settings).isEmpty()
                && partitions.stream().noneMatch(name -> settings.sameName(name, field.name()));
    List<StructField> given =
        Stream.of(Schemas.withStrings(declared).fields()).filter(inFiles).toList();
    List<StructField> agreed = Stream.of(columns.get().fields()).filter(inFiles).toList();
    for (int at = 0; at < Math.max(given.size(), agreed.size()); at++) {
      if (at >= Math.min(given.size(), agreed.size())
          || !agrees(given.get(at), agreed.get(at), settings)) {
        throw new IllegalArgumentException(
            ("The schema differs from the contract: as column "
                    + (at + 1)
                    + " it has "
                    + shown(given, at))
                + (" and the contract has "
                    + shown(agreed, at)
                    + ". Leave the schema out, or make them agree."));
      }
    }
    return Schemas.struct(
        Stream.of(declared.fields())
            .map(
                field ->
                    settings
                        .find(columns.get(), field.name())
                        .map(
                            own ->
                                new StructField(
                                    field.name(),
                                    own.dataType(),
                                    own.nullable(),
                                    new MetadataBuilder()
                                        .withMetadata(field.metadata())
                                        .withMetadata(own.metadata())
                                        .build()))
                        .orElse(field)));
  }

  private static boolean agrees(StructField given, StructField agreed, ReadOptions settings) {
    DataType type = Schemas.rawType(given);
    return settings.sameName(given.name(), agreed.name())
        && (type.equals(agreed.dataType()) || type.equals(Schemas.rawType(agreed)))
        && (given.nullable() || !agreed.nullable());
  }

  private static String shown(List<StructField> fields, int at) {
    return at >= fields.size()
        ? "nothing"
        : Wording.quote(fields.get(at).name())
            + " "
            + Schemas.rawType(fields.get(at)).sql()
            + (fields.get(at).nullable() ? "" : " NOT NULL");
  }
}
