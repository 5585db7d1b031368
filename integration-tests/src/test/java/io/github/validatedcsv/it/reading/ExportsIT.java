package io.github.validatedcsv.it.reading;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values and shapes that real systems export. */
class ExportsIT extends ReadingTestBase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DECIMAL(9,2) | $#,##0.##        | en-US | $ 1,040.50 | 1040.50
      DECIMAL(9,2) | $#,##0.##        | en-US | $-2.75     | -2.75
      DECIMAL(9,2) | $#,##0.##        | en-US | -$-2.75    | INVALID_VALUE
      DECIMAL(9,2) | $#,##0.##        | en-US | $1,04.50   | INVALID_VALUE
      DECIMAL(9,2) | $#,##0.##        | en-US | €5         | INVALID_VALUE
      DECIMAL(9,2) | $#,##0.##        | en-US | $          | INVALID_VALUE
      DECIMAL(9,2) | $#,##0.##        | en-US | $1.005     | PRECISION_LOSS
      DECIMAL(9,2) | 0.##;(0.##)      | en-US | ( 7.5 )    | -7.50
      DECIMAL(9,2) | 0.##;(0.##)      | en-US | (7.5       | INVALID_VALUE
      DECIMAL(9,2) | #,##0.## €       | de-DE | 1.040,5€   | 1040.50
      DECIMAL(9,2) | 0 'CR';0 'DR'    | en-US | 5 DR       | -5.00
      INT          | 0;0-             | en-US | 12-        | -12
      DOUBLE       | 0.#%             | en-US | 0.7%       | 0.007
      DECIMAL(9,3) | 0.#%             | en-US | 7          | INVALID_VALUE
      """)
  void aNumberFormatGivesAffixesAndLeavesDigitsStrict(
      String type, String format, String locale, String text, String wanted) {
    assertThat(
            read(text + "\n", "v " + type, "sep=|", "numberFormat=" + format, "locale=" + locale))
        .containsExactly(wanted.matches("[A-Z_]+") ? "line 1 " + wanted : wanted);
  }

  @ParameterizedTest
  @CsvSource({
    "TIMESTAMP, epochSeconds, 1709993100.25, 2024-03-09 14:05:00.25",
    "TIMESTAMP, epochSeconds, -1, 1969-12-31 23:59:59",
    "TIMESTAMP, epochSeconds, 1709993100000, line 1 OUT_OF_RANGE",
    "TIMESTAMP, epochMicros, 1709993100000001, 2024-03-09 14:05:00.000001",
    "TIMESTAMP, excelSerial, 45360.5868055556, 2024-03-09 13:05:00",
    "DATE, excelSerial, 45360, 2024-03-09",
    "DATE, excelSerial, 1, 1900-01-01",
    "DATE, excelSerial, 60, line 1 OUT_OF_RANGE",
    "DATE, epochMillis, 1709942400000, 2024-03-09",
    "DATE, epochMillis, 2024-03-09, line 1 INVALID_VALUE",
    "DATE, [dd.MM.yyyy][yyyy-MM-dd], 2024-03-09, 2024-03-09"
  })
  void timesMayBeCounts(String type, String format, String text, String wanted) {
    assertThat(
            read(
                text,
                "v " + type,
                "dateFormat=" + format,
                "timestampFormat=" + format,
                "timeZone=Europe/Berlin"))
        .containsExactly(wanted);
  }

  @Test
  void aColumnsNullWordsAddToTheGeneralOnes() {
    assertThat(
            read(
                "#N/A,-\n\"n,a\",#N/A\n-,\0\n",
                "a INT, b STRING",
                "nullValues=#N/A,\"n,a\"",
                "nullValues.b=-,\\u0000"))
        .containsExactly("null|null", "null|null", "line 3 INVALID_VALUE");
  }

  @Test
  void eachColumnMayHaveItsOwnWordsForTrue() {
    assertThat(read("Y,J\nJ,Y\n", "a BOOLEAN, b BOOLEAN", "trueValues=Y", "trueValues.b=J"))
        .containsExactly("true|true", "line 2 INVALID_VALUE,INVALID_VALUE");
  }

  @Test
  void aTrailingSeparatorNeverHidesAField() {
    assertThat(
            read(
                "id,a,b,\n1,x,y,\n2,x,y\n3,x,\n4,x,y,z\n5,x,,\nid,a,b,\n",
                "id INT, a STRING, b STRING",
                "extraColumns=fail"))
        .containsExactly(
            "1|x|y",
            "2|x|y",
            "line 4 TOO_FEW_FIELDS",
            "line 5 TOO_MANY_FIELDS",
            "5|x|null",
            "line 7 REPEATED_HEADER");
    assertThat(read("id,a\n1,x,\n2,y,\n", "id INT, a STRING"))
        .containsExactly("line 2 TOO_MANY_FIELDS", "line 3 TOO_MANY_FIELDS");
    assertThat(read("1,5,\n2,6,\nEND\n", "id INT, a INT", "trailer=END"))
        .containsExactly("1|5", "2|6");
    assertThat(read("id,a,\n1,x,CR\n", "id INT, a STRING")).containsExactly("1|x");
  }

  @Test
  void paddingStopsAtAColumnThatMustHaveAValue() {
    assertThat(read("a,b,c\n1,2\n1\n", "a INT, b INT NOT NULL, c INT", "shortRecords=pad"))
        .containsExactly("1|2|null", "line 3 TOO_FEW_FIELDS");
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 64, 1 << 16})
  void whatADatabaseEscapesReadsBack(int buffer) {
    Random random = new Random(buffer);
    StringBuilder text = new StringBuilder();
    List<String> wanted = new ArrayList<>();
    for (int id = 0; id < 500; id++) {
      String value =
          random
              .ints(1 + random.nextInt(5), 0, 6)
              .mapToObj(at -> "\\\t\nN\"é".substring(at, at + 1))
              .collect(joining());
      boolean absent = random.nextInt(9) == 0;
      text.append(id + "\t" + (absent ? "\\N" : value.replaceAll("[\\\\\t\n]", "\\\\$0")) + "\n");
      wanted.add(id + "|" + (absent ? null : value));
    }
    wanted.add("line " + (text.toString().lines().count() + 1) + " INVALID_VALUE");
    splitAt(100);
    assertThat(
            read(
                text + "x\ty\n",
                "id INT, v STRING",
                "sep=\t",
                "quote=",
                "nullValue=\\N",
                "escapeUnquoted=true",
                "inputBufferSize=" + buffer))
        .isEqualTo(wanted);
  }

  @Test
  void twoNamesOfOneColumnInAHeaderAreAnError() {
    assertThatFailureOf(
            () -> read("id,qty,Menge\n1,2,3\n", "id INT, qty INT", "headerAliases.qty=Menge"))
        .contains("more than one column for \"qty\"");
    assertThatFailureOf(() -> read("", "id INT, qty INT", "headerAliases.qty=ID"))
        .contains("names two columns");
  }

  @Test
  void aLaterFilesColumnIsMergedOrRefused() {
    write("a.csv", "id,Unit Price\n1,5\n");
    write("b.csv", "note,unit_price\nx,6\n");
    assertThat(
            rows(
                reader()
                    .option("header", true)
                    .option("mergeSchema", true)
                    .option("inferSchema", true)
                    .load(directory.toString())
                    .selectExpr("*", "typeof(id)")))
        .containsExactlyInAnyOrder("1|5|null|int", "null|6|x|int");
    assertThat(rows(stats().selectExpr("missing_columns[0]")))
        .containsExactlyInAnyOrder("note", "id");
    write("b.csv", "id,Unit Price,note\n2,6,x\n");
    assertThatFailureOf(() -> reader().option("header", true).load(directory.toString()).count())
        .contains("b.csv", "note", "mergeSchema=true", "extraColumns=accept");
  }
}
