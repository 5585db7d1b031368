package io.github.validatedcsv.it.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each message that offers a remedy, and the same input read once the remedy is applied. */
class RemediesIT extends ReadingTestBase {
  /**
   * Columns: schema, content, options, what the message offers, the options then added, the first
   * row.
   */
  @ParameterizedTest(name = "{3}")
  @CsvSource(
      delimiterString = " @ ",
      quoteCharacter = '`',
      textBlock =
          """
      v DECIMAL(5,2) @ $5.50 @ `` @ set numberFormat to "$#,##0.##" @ numberFormat=$#,##0.## @ 5.50
      v INT @ 5- @ `` @ set numberFormat to "#,##0.##;#,##0.##-" @ numberFormat=#,##0.##;#,##0.##- @ -5
      v DOUBLE @ (5) @ `` @ set numberFormat to "#,##0.##;(#,##0.##)" @ numberFormat=#,##0.##;(#,##0.##) @ -5.0
      v DOUBLE @ 5% @ `` @ set numberFormat to "#,##0.##%" @ numberFormat=#,##0.##% @ 0.05
      v DOUBLE @ "5,5 EUR" @ `` @ "#,##0.##'EUR'", and set locale @ numberFormat=#,##0.##'EUR'&locale=de @ 5.5
      v DOUBLE @ "1,5" @ `` @ set locale @ locale=de @ 1.5
      v INT @ 1.000 @ `` @ set locale @ locale=de @ 1000
      v INT @ N/A @ nullValue=- @ add it to nullValues @ nullValues=N/A @ null
      v DATE @ NULL @ `` @ add it to nullValues @ nullValues=NULL @ null
      v BOOLEAN @ Y @ trueValues=J @ add it to trueValues @ trueValues=J,Y @ true
      v DECIMAL(5,1) @ 1.25 @ `` @ set allowRounding=true @ allowRounding=true @ 1.3
      v DECIMAL(20,0) @ 4.68769E+17 @ `` @ set allowRounding=true @ allowRounding=true @ 468769000000000000
      v DATE @ 2024-01-05 10:00 @ `` @ set allowRounding=true @ allowRounding=true @ 2024-01-05
      v DATE @ 5.1.2024 @ `` @ set dateFormat @ dateFormat=d.M.yyyy @ 2024-01-05
      v TIMESTAMP @ 1709993100 @ `` @ set timestampFormat @ timestampFormat=epochSeconds @ 2024-03-09 14:05:00
      v DATE @ 5.1.71 @ dateFormat=d.M.yy @ set twoDigitYearStart, such as 1950 @ twoDigitYearStart=1950 @ 1971-01-05
      v TIMESTAMP @ 2024-03-10 02:30 @ timeZone=America/New_York @ set timeZone @ timeZone=UTC @ 2024-03-10 02:30:00
      v TIMESTAMP @ 2024-03-10 12:30 @ timestampFormat=yyyy-MM-dd hh:mm @ use HH @ timestampFormat=yyyy-MM-dd HH:mm @ 2024-03-10 12:30:00
      v STRING @ é @ `` @ set encoding @ encoding=ISO-8859-1 @ é
      a INT, `é` INT @ a,é¶1,2 @ header=true @ set encoding @ encoding=ISO-8859-1 @ 1|2
      a INT, b INT @ 1;2 @ `` @ set sep @ sep=; @ 1|2
      a INT, b STRING @ 1,x, @ `` @ set trailingSeparator=true @ trailingSeparator=true @ 1|x
      a INT, b INT, c INT @ a,b,c¶1,2 @ `` @ set shortRecords=pad @ shortRecords=pad @ 1|2|null
      a INT, b STRING @ 1,x\\,y @ `` @ set escapeUnquoted=true @ escapeUnquoted=true @ 1|x,y
      a INT, b STRING @ 1,"x\\\\y" @ `` @ set escape to " if it is text @ escape=" @ 1|x\\\\y
      a INT, b STRING @ 1,"¶2,x¶3," @ `` @ quote to an empty string @ quote= @ 1|"
      a INT, b STRING @ 1,"¶2,x¶3," @ `` @ set multiLine=true @ multiLine=true @ 1|¶2,x¶3,
      a INT, qty INT @ a,Menge¶1,2 @ header=true @ set header.qty to that name @ header.qty=Menge @ 1|2
      a INT, qty INT @ a,Menge¶1,2 @ header=true @ headerAliases.qty @ headerAliases.qty=Menge @ 1|2
      a INT, b INT @ a¶1 @ header=true @ set missingColumns=null @ missingColumns=null @ 1|null
      a INT, b INT @ x¶1 @ header=true&enforceSchema=true @ set missingColumns=null @ missingColumns=null @ 1|null
      a INT, b INT @ x,y¶1,2 @ header=true @ Set enforceSchema=true @ enforceSchema=true @ 1|2
      a INT, b INT @ 1,2 @ header=true @ header=false if there is no header @ header=false @ 1|2
      a INT, b INT @ b,a¶1,2 @ header=true&enforceSchema=true @ Leave enforceSchema unset @ enforceSchema=false @ 2|1
      a INT, b INT @ b,x¶1,2 @ header.a=x&header.b=y @ Set header=true if it is a header @ header=true&header.b=b @ 2|1
      a INT, b INT @ 7,8¶a,b¶1,2 @ header=true @ set skipRows=1 @ skipRows=1 @ 1|2
      a INT, b INT @ 1,2¶END¶¶ @ skipFooterRows=1 @ or skipFooterRows=2 @ skipFooterRows=2 @ 1|2
      a INT, b INT @ 1,2¶END¶¶ @ skipFooterRows=1 @ Set trailer @ skipFooterRows=0&trailer=END @ 1|2
      a INT @ x¶1 @ header=false @ set mode=DROPMALFORMED @ mode=DROPMALFORMED @ 1
      """)
  void theRemedyReadsTheInput(
      String schema, String content, String before, String offered, String remedy, String wanted) {
    String file = write("data.csv", content.replace('¶', '\n').getBytes(ISO_8859_1));
    Function<String, List<String>> read =
        options ->
            rows(
                reader(schema, StringUtils.split(options, '&'))
                    .load(file)
                    .selectExpr(
                        Stream.of(StructType.fromDDL(schema).fieldNames())
                            .map(name -> "CAST(`" + name + "` AS STRING)")
                            .toArray(String[]::new)));
    assertThatFailureOf(() -> read.apply(before)).contains(offered);
    assertThat(read.apply(before + "&" + remedy)).startsWith(wanted.replace('¶', '\n'));
  }

  @Test
  void aRemedyThatIsSetIsNotOffered() {
    String file = write("data.csv", "\u00a35,\u00e9\n".getBytes(ISO_8859_1));
    assertThatFailureOf(
            () ->
                reader("a INT, b STRING", "encoding=US-ASCII", "mode=FAILFAST", "maxBadRecords=5")
                    .load(file)
                    .count())
        .contains("unset mode.")
        .doesNotContain("set encoding", "set quarantinePath");
    assertThatFailureOf(
            () ->
                reader("a INT, b STRING", "encoding=ISO-8859-1", "numberFormat=$0")
                    .load(file)
                    .count())
        .contains("in numberFormat \"$0\"")
        .doesNotContain("set numberFormat");
  }

  @Test
  void theRemediesOfAReadWithNoSchemaWork() {
    String titled = write("titled.csv", "Title\na,b\nx,y\n");
    assertThatFailureOf(() -> reader().option("header", true).load(titled))
        .contains("Set skipRows=1");
    assertThat(rows(reader().option("header", true).option("skipRows", 1).load(titled)))
        .containsExactly("x|y");
    String[] files = {write("1.csv", "a\n1\n"), write("2.csv", "a,b\n2,3\n")};
    assertThat(reader().option("header", true).option("extraColumns", "accept").load(files).count())
        .isEqualTo(2);
  }
}
