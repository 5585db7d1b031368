package io.github.validatedcsv.benchmarks;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A generated column. Its type is spelt so that both Spark and DuckDB understand it. */
record Column(String name, String type, Function<RandomGenerator, String> values) {
  /** Spark sums a wider decimal as BigDecimal, which would cost more than reading it. */
  private static final int WIDEST_CHEAPLY_SUMMED_DECIMAL = 8;

  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),\\d+\\)");

  /** Returns a cheap numeric aggregate that needs every value of the column. */
  String aggregate(Engine engine) {
    boolean duckDb = engine == Engine.DUCKDB;
    String template =
        switch (type) {
          case "STRING" -> duckDb ? "sum(strlen(?))" : "sum(octet_length(?))";
          case "BOOLEAN" -> "sum(CAST(? AS INT))";
          case "DATE" -> duckDb ? "max(?) - DATE '1970-01-01'" : "unix_date(max(?))";
          case "TIMESTAMP" -> duckDb ? "epoch_us(max(?))" : "unix_micros(max(?))";
          default -> isWideDecimal() ? "max(?)" : "sum(?)";
        };
    return template.replace("?", name);
  }

  Column spelt(UnaryOperator<String> spelling) {
    return new Column(name, type, values.andThen(spelling));
  }

  Column quoted() {
    return new Column(name, type, random -> '"' + values.apply(random).replace("\"", "\"\"") + '"');
  }

  /** Returns this column with a share of its values replaced by the given text. */
  Column replacing(double share, String text) {
    return new Column(
        name, type, random -> random.nextDouble() < share ? text : values.apply(random));
  }

  private boolean isWideDecimal() {
    Matcher decimal = DECIMAL.matcher(type);
    return decimal.matches() && Integer.parseInt(decimal.group(1)) > WIDEST_CHEAPLY_SUMMED_DECIMAL;
  }
}
