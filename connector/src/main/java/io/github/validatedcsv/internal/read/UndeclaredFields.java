package io.github.validatedcsv.internal.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.validatedcsv.internal.contract.ValueOptions;
import io.github.validatedcsv.internal.decode.VariantParser;
import io.github.validatedcsv.internal.header.Binding;
import io.github.validatedcsv.internal.token.FieldColumn;
import io.github.validatedcsv.internal.token.FieldGatherer;
import io.github.validatedcsv.internal.token.WordSet;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The fields of a batch that no declared column takes. */
final class UndeclaredFields {
  private static final JsonFactory JSON = new JsonFactory();

  private final int[] fields;
  private final List<String> names;
  private final List<FieldColumn> columns;
  private final WordSet nullWords;

  UndeclaredFields(Binding binding, ValueOptions options) {
    fields = binding.mismatch() == null ? binding.undeclaredFields() : new int[0];
    names = IntStream.of(fields).mapToObj(binding::nameOf).toList();
    columns = Stream.generate(FieldColumn::new).limit(fields.length).toList();
    nullWords = new WordSet(options.nullValues());
  }

  boolean isEmpty() {
    return fields.length == 0;
  }

  void gather(FieldGatherer gatherer) {
    for (int number = 0; number < fields.length; number++) {
      gatherer.gather(fields[number], 0, columns.get(number));
      nullWords.erase(columns.get(number));
    }
  }

  private List<@Nullable String> texts(int row) {
    List<@Nullable String> texts = new ArrayList<>();
    columns.forEach(column -> texts.add(column.lengths()[row] == 0 ? null : column.text(row)));
    return texts;
  }

  /** A row's fields as a variant object, or a rejection. */
  Object variant(int row, VariantParser parser) {
    return parser.parseObject(names, texts(row));
  }

  /** A row's fields as a JSON object of strings. */
  UTF8String json(int row) {
    StringWriter text = new StringWriter();
    List<@Nullable String> texts = texts(row);
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      for (int number = 0; number < fields.length; number++) {
        json.writeStringField(names.get(number), texts.get(number));
      }
      json.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return UTF8String.fromString(text.toString());
  }
}
