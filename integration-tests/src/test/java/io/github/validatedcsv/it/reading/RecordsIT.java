package io.github.validatedcsv.it.reading;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Quotes and lines: what the built-in reader misreads, and what it reads rightly. */
class RecordsIT extends ReadingTestBase {
  private static final String SCHEMA = "one STRING, two STRING";
  private static final String BROKEN = "line 1 MALFORMED_QUOTE";

  private static Arguments row(String name, String content, String option, String... verdicts) {
    return argumentSet(name, content, option, List.of(verdicts));
  }

  static Stream<Arguments> misreadByTheBuiltIn() {
    return Stream.of(
        row("doubled quotes", "1,\"say \"\"hi\"\"\"", "", "1|say \"hi\""),
        row("a lone doubled quote", "1,\"\"\"\"", "", "1|\""),
        row("doubled quote before a separator", "\"a\"\",b\"", "", "line 1 TOO_FEW_FIELDS"),
        row("backslash before the closing quote", "1,\"C:\\dir\\\"", "", "1|C:\\dir\\"),
        row("UNC path", "1,\"\\\\srv\\share\"", "", "1|\\\\srv\\share"),
        row("both dialects", "1,\"a\\\"b\"\n2,\"a\"\"b\"", "", "1|a\"b", "2|a\"b"),
        row("the other dialect than asked for", "1,\"a\\\"b\"", "escape=\"", BROKEN),
        row("quoted line break", "1,\"x\ny,w\"", "", "1|x\ny,w"),
        row("open quote", "1,\"x\n2,y\n3,z", "", BROKEN, "2|y", "3|z"),
        row("open quote, multiLine", "1,\"x\n2,y\n3,z", "multiLine=true", BROKEN, "2|y", "3|z"),
        row("text after a quote", "1,\"ab\"cd", "", BROKEN),
        row("unescaped inner quotes", "1,\"a\"b\"c\"", "", BROKEN),
        row("space before a quote", "1, \"a,b\"", "", "1|a,b"),
        row("quoted CRLF", "1,\"x\r\ny\"\r\n2,z\r\n", "multiLine=true", "1|x\r\ny", "2|z"),
        row("quoted CR", "1,\"x\ry\"\n2,z\n", "multiLine=true", "1|x\ry", "2|z"),
        row("CRLF in an LF file", "1,x\n2,y\r\n", "multiLine=true", "1|x", "2|y"),
        row("LF in a CRLF file", "1,x\r\n2,y\n3,z\r\n", "multiLine=true", "1|x", "2|y", "3|z"),
        row("line of NULs", "1,x\n\0\0\n2,\0", "", "1|x", "line 2 TOO_FEW_FIELDS", "2|\0"),
        row("all-null TSV row", "1\tx\n\t\n2\ty", "sep=\t", "1|x", "null|null", "2|y"),
        row("line of spaces, multiLine", "1,x\n  \n2,y", "multiLine=true", "1|x", "2|y"),
        row(
            "blank fields trimmed at the end",
            " ,x\n1, ",
            "ignoreTrailingWhiteSpace=true",
            "null|x",
            "1|null"),
        row("trailing separator", "1,x,\n2,y", "", "line 1 TOO_MANY_FIELDS", "2|y"));
  }

  static Stream<Arguments> keptFromTheBuiltIn() {
    return Stream.of(
        row("quotes in a bare field", "5\" disk,a\"b\"c", "", "5\" disk|a\"b\"c"),
        row("backslash before a letter", "1,\"a\\nb\"", "", "1|a\\nb"),
        row("space after a quote", "\"ab\" ,c", "", "ab|c"),
        row("spaces in strings", " a , b ", "", " a | b "),
        row(
            "leading spaces",
            " a ,\" b \"\n ,x",
            "ignoreLeadingWhiteSpace=true",
            "a | b ",
            "null|x"),
        row("trailing spaces", " a ,\" b \"", "ignoreTrailingWhiteSpace=true", " a| b "),
        row("mixed line ends", "1,a\r2,b\r\n3,c\n\n4,d", "", "1|a", "2|b", "3|c", "4|d"),
        row("row of nulls", ",\n1,x", "", "null|null", "1|x"),
        row("leading byte-order mark", "\uFEFF1,x", "", "1|x"),
        row("byte-order mark, multiLine", "\uFEFF\"1\",x", "multiLine=true", "1|x"),
        row("# is data", "#1,x", "", "#1|x"),
        row("comments", "#1,x\n\"#2\",y\n3,#z", "comment=#", "#2|y", "3|#z"),
        row("default nulls", ",\"\"\nNULL,\"NULL\"", "", "null|null", "NULL|NULL"),
        row(
            "nullValue",
            ",\"\"\nNULL,\"NULL\"\n1,x",
            "nullValue=NULL",
            "null|",
            "null|null",
            "1|x"),
        row("emptyValue", ",\"\"\n1,x", "emptyValue=E", "null|E", "1|x"),
        row("quoting off", "\"a,b\"", "quote=", "\"a|b\""),
        row("another quote", "'a,b',\"c", "quote='", "a,b|\"c"),
        row("long separator", "a||b|c", "sep=||", "a|b|c"),
        row("escaped tab", "a\tb", "delimiter=\\t", "a|b"),
        row("lineSep", "1,a;2,b;", "lineSep=;", "1|a", "2|b"),
        row(
            "univocity on request",
            "1,\"a\"b\"c\"",
            "unescapedQuoteHandling=STOP_AT_CLOSING_QUOTE",
            "1|a\"b\"c"));
  }

  @ParameterizedTest
  @MethodSource("misreadByTheBuiltIn")
  void isRightOrLoud(String content, String option, List<String> verdicts) {
    assertThat(read(content, SCHEMA, options(option))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @MethodSource("keptFromTheBuiltIn")
  void readsAsTheBuiltInDoes(String content, String option, List<String> expected) {
    DataFrameReader reader = reader(SCHEMA, options(option));
    String file = write("data.csv", content);
    assertThat(rows(reader.load(file))).isEqualTo(expected);
    assertThat(rows(reader.format("csv").load(file))).as("the built-in").isEqualTo(expected);
  }

  private static String[] options(String option) {
    return option.isEmpty() ? new String[0] : new String[] {option};
  }

  @Test
  void blankLinesCommentsAndAnEndMarkAreCounted() {
    assertThat(read("x\n\n  \n#note\ny\n\032", "a STRING", "comment=#")).containsExactly("x", "y");
    assertThat(totals()).isEqualTo("2|0|4|true");
  }

  @Test
  void blankRowsCanBeKept() {
    assertThat(read("x\n\n  \ny", "a STRING", "blankRows=keep"))
        .containsExactly("x", "null", "  ", "y");
  }

  @Test
  void bareSeparatorsAtTheEndAreSkippedAndCounted() {
    splitAt(4);
    assertThat(read("1,x\n,\n2,y\n,\n,\n\n,\n", SCHEMA)).containsExactly("1|x", "null|null", "2|y");
    assertThat(totals()).isEqualTo("3|0|4|true");
  }

  @Test
  void aSeparatorCanBeSpeltAsAUnicodeEscape() {
    assertThat(read("a\001b", SCHEMA, "sep=\\u0001")).containsExactly("a|b");
  }

  @Test
  void aByteOrderMarkIsPartOfAValueExceptAtTheStartOfARecord() {
    assertThat(read("1,x\n2,\uFEFFy\n\uFEFF3,z", "a INT, b STRING"))
        .containsExactly("1|x", "2|\uFEFFy", "3|z");
  }

  @Test
  void whatSparkWritesReadsBack() {
    List<String> values =
        new ArrayList<>(
            List.of(
                "a\"b", "a\\b", "a\\", "\\\\s", "a,\\b", "a,\\", "a\\\"b", "a\"\"b", "x\ny",
                "é,\r\n中"));
    Random random = new Random(1);
    while (values.size() < 2_000) {
      values.add(
          random
              .ints(1 + random.nextInt(8), 0, 6)
              .mapToObj(index -> "a\"\\,\n'".substring(index, index + 1))
              .collect(joining()));
    }
    List<Row> written =
        IntStream.range(0, values.size())
            .mapToObj(i -> RowFactory.create(values.get(i), i, values.get(values.size() - 1 - i)))
            .toList();
    String schema = "a STRING, id INT, b STRING";
    splitAt(8_000);
    for (boolean quoteAll : new boolean[] {false, true}) {
      String output = directory.resolve("quoteAll-" + quoteAll).toString();
      spark
          .createDataFrame(written, StructType.fromDDL(schema))
          .write()
          .option("quoteAll", quoteAll)
          .option("ignoreLeadingWhiteSpace", false)
          .option("ignoreTrailingWhiteSpace", false)
          .csv(output);
      List<Row> found = new ArrayList<>(reader(schema).load(output).collectAsList());
      found.sort(Comparator.comparing(row -> row.getInt(1)));
      assertThat(found).containsExactlyElementsOf(written);
    }
  }
}
