package io.github.validatedcsv.benchmarks;

import static io.github.validatedcsv.benchmarks.Columns.bigint;
import static io.github.validatedcsv.benchmarks.Columns.integer;
import static io.github.validatedcsv.benchmarks.Columns.text;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Inputs of random schemas, names, value lengths, null shares and quoting, to which nothing is
 * tuned.
 */
final class DrawnInputs {
  private static final List<String> NAMES =
      List.of(
          "order",
          "customer",
          "item",
          "store",
          "invoice",
          "price",
          "amount",
          "status",
          "created",
          "city",
          "note",
          "score");
  private static final List<String> CODES =
      List.of("US", "DE", "FR", "GBP", "EUR", "A", "B", "new", "paid", "open");
  private static final List<String> WORDS =
      List.of(
          "steel bolt oak table lamp blue large spare part with for garden kit cable größer señor"
              .split(" "));
  private static final List<String> PROSE =
      List.of(
          "the parcel arrived late, \"great\" value and would order again.\nThanks for everything 配送"
              .split(" "));

  private final RandomGenerator random;
  private boolean multiLine;

  private DrawnInputs(long seed) {
    random = new SplittableRandom(seed);
  }

  static Input draw(long seed) {
    return new DrawnInputs(seed).input("drawn-" + seed);
  }

  private Input input(String name) {
    int width = pick(List.of(5, 7, 9, 12, 16, 24, 40));
    double nullShare = pick(List.of(0.0, 0.0, 0.02, 0.1, 0.4));
    int quoting = random.nextInt(5);
    // Real tables lean to one kind of value.
    int favourite = random.nextInt(10);
    List<Column> columns = new ArrayList<>();
    while (columns.size() < width) {
      int kind =
          columns.isEmpty()
              ? pick(List.of(0, 1))
              : random.nextInt(3) == 0 ? favourite : random.nextInt(10);
      Column column = column(kind, pick(NAMES) + "_" + (columns.isEmpty() ? "id" : columns.size()));
      boolean quoted = quoting == 0 || (quoting == 1 && column.type().equals("STRING"));
      if (kind == 9 && random.nextInt(4) == 0) {
        multiLine = true;
        column = text(column.name(), PROSE, 30).quoted();
      } else if (quoted) {
        column = column.quoted();
      }
      columns.add(
          columns.isEmpty() || random.nextBoolean() ? column : column.replacing(nullShare, ""));
    }
    return Input.of(name, columns)
        .builtIn(Map.of("escape", "\"", "multiLine", String.valueOf(multiLine)))
        .duckDb();
  }

  private Column column(int kind, String name) {
    long bound = (long) Math.pow(10, 2 + random.nextInt(8));
    String prefix = name.substring(0, 3).toUpperCase(Locale.ROOT);
    return switch (kind) {
      case 0 ->
          new Column(
              name,
              "STRING",
              values ->
                  prefix + Long.toString(100_000_000 + values.nextInt(100_000_000)).substring(1));
      case 1 -> bigint(name, bound * 100);
      case 2 -> integer(name, (int) bound);
      case 3 -> Columns.money(name, bound <= 1_000_000 ? 8 : 14, bound);
      case 4 -> random.nextInt(3) == 0 ? Columns.fullDouble(name) : Columns.varyingDouble(name);
      case 5 -> Columns.date(name, "yyyy-MM-dd");
      case 6 ->
          Columns.timestamp(
              name,
              pick(List.of("yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd'T'HH:mm:ss.SSS")),
              ZoneOffset.UTC);
      case 7 -> random.nextBoolean() ? Columns.bool(name) : integer(name, 10);
      case 8 -> text(name, CODES, 1);
      default -> text(name, WORDS, 1 + random.nextInt(8));
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
