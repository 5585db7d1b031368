package io.github.validatedcsv.it.daily;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.cli.Main;
import io.github.validatedcsv.it.SparkTestBase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DiffIT extends SparkTestBase {
  private static final String SCHEMA = "id INT, price DECIMAL(6,2), note STRING";

  private List<String> diff(String content, Map<String, String> options) {
    return rows(
        spark
            .read()
            .format("validatedcsv-diff")
            .schema(SCHEMA)
            .option("header", true)
            .options(options)
            .load(write("a.csv", content))
            .select("line", "column", "built_in", "validatedcsv", "cause", "total"));
  }

  @Test
  void listsEachDifferenceWithItsLineAndCause() {
    assertThat(
            diff(
                "id,price,note\n1,2.5,same\n\n2,\"1,5\",a\n3,1,\"x\ny\"\nbad,1,both\n4,\"2,5\",\"say \"\"hi\"\"\"\n5,1,\"say \"\"hi\"\"\"\n",
                Map.of()))
        .containsExactly(
            "4|price|15.00|null|INVALID_VALUE|2",
            "5|note|x|x\ny|LINE_BREAK|2",
            "6|null|[NULL, NULL, NULL]|null|LINE_BREAK|2",
            "8|price|25.00|null|INVALID_VALUE|2",
            "9|note|\"say \"\"hi\"\"\"|say \"hi\"|VALUE|1");
  }

  @Test
  void linesStayInStepWhenRecordsSpanThem() {
    assertThat(
            diff(
                "id,price,note\r\n\r\n1,1,\"a\nb\"\r\n#2,1,c\r\n3,\"1,5\",d",
                Map.of("multiLine", "true", "comment", "#")))
        .containsExactly("6|price|15.00|null|INVALID_VALUE|1");
  }

  @Test
  void namesSwappedColumnsTitlesAndFilesThatAreRefused() {
    assertThat(diff("price,id,note\n1,2,a\n", Map.of()))
        .containsExactly("2|id|1|2|COLUMN_ORDER|2", "2|price|2.00|1.00|COLUMN_ORDER|2");
    assertThat(diff("Title\nid,price,note\n1,2,a\n", Map.of()))
        .containsExactly("2|null|[NULL, NULL, note]|null|NO_RECORD|1");
    assertThat(diff("a,b,c\n1,2,a\n", Map.of()))
        .containsExactly("null|null|null|null|FILE_REFUSED|1");
  }

  @Test
  void theCommandGivesTotalsAndItsExitCode() {
    StringWriter out = new StringWriter();
    Function<String, Integer> run =
        content ->
            Main.run(
                new String[] {
                  "diff", write("b.csv", content), "-o", "header=true", "-o", "inferSchema=true"
                },
                () -> spark,
                new PrintWriter(out),
                new PrintWriter(out));
    assertThat(run.apply("a,b\n1,x\n")).isZero();
    assertThat(run.apply("zip\n007\n")).isOne();
    assertThat(out.toString())
        .contains(
            "The readers agree",
            "SCHEMA: 1",
            "b.csv, line 2, zip: csv \"7\", validatedcsv \"007\"");
  }
}
