package io.github.validatedcsv.it.daily;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file as some system might export it, with the values that it stands for. */
final class RandomExport {
  private static final List<String> WORDS =
      List.of("oak", "steel bolt", "a, b", "3\" nail", "größer", "x;y", "two\nlines");

  /** A value as it is written, and as a cast to STRING should give it, with no trailing zeros. */
  private record Cell(String written, String value) {}

  final List<List<String>> values = new ArrayList<>();
  final String text;

  private final Random random;
  private final Locale locale;

  RandomExport(long seed) {
    random = new Random(seed * 7919);
    locale = pick(Locale.US, Locale.US, Locale.GERMANY, Locale.FRANCE);
    String separator = pick(",", ";", "\t", "|");
    String lineEnd = pick("\n", "\r\n");
    boolean quoteAll = random.nextInt(5) == 0;
    String trailing = random.nextInt(6) == 0 ? separator : "";
    Function<List<String>, String> line =
        cells ->
            cells.stream()
                .map(
                    cell ->
                        quoteAll || cell.contains(separator) || cell.matches("(?s).*[\"\n].*")
                            ? '"' + cell.replace("\"", "\"\"") + '"'
                            : cell)
                .collect(joining(separator));
    List<Supplier<Cell>> columns = new ArrayList<>();
    columns.add(number("0", 100_000, 0));
    Stream.generate(this::column).limit(2 + random.nextInt(5)).forEach(columns::add);
    StringBuilder file =
        new StringBuilder(
            pick(
                "",
                "",
                "Monthly export\n",
                "Export of 2024-03-01\n\n",
                "Account" + separator + "12345\nOwner" + separator + "Acme\n\n",
                "Report" + separator.repeat(columns.size() - 1) + "\n"));
    boolean headed = !trailing.isEmpty() || random.nextInt(6) > 0;
    if (headed) {
      file.append(
          line.apply(
              IntStream.range(0, columns.size())
                  .mapToObj(
                      at ->
                          at == 0
                              ? "id"
                              : at == 1
                                  ? "Net amount"
                                  : pick("", "name", "name", "Col " + at, "a.b", "Größe"))
                  .toList()));
      file.append(random.nextBoolean() ? trailing : "").append(lineEnd);
    }
    for (int rows = 5 + random.nextInt(pick(10, 200)); rows > 0; rows--) {
      List<Cell> cells = columns.stream().map(Supplier::get).toList();
      file.append(line.apply(cells.stream().map(Cell::written).toList()))
          .append(trailing)
          .append(lineEnd);
      values.add(cells.stream().map(Cell::value).toList());
    }
    text = file.toString();
  }

  private Supplier<Cell> column() {
    Supplier<Cell> plain =
        switch (random.nextInt(8)) {
          case 0 -> number(pick("0", "#,##0"), pick(100L, 5_000_000L, 90_000_000_000L), 0);
          case 1 ->
              number(pick("0.00", "#,##0.00", "0.00;0.00-", "#,##0.00;(#,##0.00)"), 90_000_000, 2);
          case 2 ->
              number(pick("$#,##0.00", "#,##0.00 €", "'USD' 0.00", "£0.00;(£0.00)"), 900_000, 2);
          case 3 -> random.nextBoolean() ? number("0.0%", 1000, 3) : number("0.000", 900_000, 3);
          case 4 ->
              time(
                  pick(
                      "yyyy-MM-dd",
                      "dd.MM.yyyy",
                      "M/d/yyyy",
                      "dd/MM/yyyy",
                      "dd-MMM-yyyy",
                      "MMMM d, yyyy",
                      "yyyyMMdd",
                      "dd/MM/yy",
                      "d MMM yyyy"));
          case 5 ->
              time(
                  pick(
                      "yyyy-MM-dd HH:mm:ss",
                      "dd.MM.yyyy HH:mm",
                      "M/d/yyyy h:mm:ss a",
                      "yyyy-MM-dd'T'HH:mm:ssXXX",
                      "dd-MMM-yyyy HH:mm:ss"));
          case 6 -> flag(pick("Y N", "yes no", "TRUE FALSE").split(" ", 2));
          default -> null;
        };
    if (plain == null) {
      return () -> {
        String word = WORDS.get(random.nextInt(WORDS.size()));
        return new Cell(word, word);
      };
    }
    List<String> nulls =
        pick(List.of(), List.of(""), List.of("NA"), List.of("N/A", "-", ""), List.of("NULL"));
    int[] row = {0};
    return () ->
        row[0]++ % 3 == 2 && !nulls.isEmpty() && random.nextBoolean()
            ? new Cell(nulls.get(random.nextInt(nulls.size())), null)
            : plain.get();
  }

  private Supplier<Cell> number(String pattern, long bound, int scale) {
    DecimalFormat format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(locale));
    return () -> {
      BigDecimal value = BigDecimal.valueOf(random.nextLong(-bound / 4, bound), scale);
      return new Cell(format.format(value), value.stripTrailingZeros().toPlainString());
    };
  }

  private Supplier<Cell> time(String pattern) {
    return () -> {
      OffsetDateTime time =
          Instant.ofEpochSecond(random.nextLong(15_000_000, 30_000_000) * 60)
              .atOffset(ZoneOffset.UTC);
      return new Cell(
          DateTimeFormatter.ofPattern(pattern, Locale.US).format(time),
          DateTimeFormatter.ofPattern(
                  pattern.contains(":") ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd", Locale.US)
              .format(time));
    };
  }

  private Supplier<Cell> flag(String[] words) {
    return () -> random.nextBoolean() ? new Cell(words[0], "true") : new Cell(words[1], "false");
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
