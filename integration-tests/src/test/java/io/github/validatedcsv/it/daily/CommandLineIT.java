package io.github.validatedcsv.it.daily;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.validatedcsv.cli.Main;
import io.github.validatedcsv.it.SparkTestBase;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommandLineIT extends SparkTestBase {
  private static final String SCHEMA = "--schema=id INT NOT NULL, name VARCHAR(3)";

  private StringWriter out;
  private StringWriter err;
  private String dirty;

  @BeforeEach
  void writeFile() {
    dirty = write("dirty.csv", "id,name\n1,Ann\n2,Bob\n3,Cy\n4,Dorothy\n");
  }

  @Test
  void aValidFileExitsWithZero() {
    assertThat(run("check", write("a.csv", "1|Ann\n"), SCHEMA, "-o", "sep=|")).isZero();
    assertThat(out.toString()).contains("1  valid (100%)");
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void aBadRecordExitsWithOneAndIsReported() throws IOException {
    Path page = directory.resolve("report.html");

    assertThat(
            run(
                "check",
                dirty,
                SCHEMA,
                "--rule",
                "low=id <= 1 OR id >= 3",
                "--format=json",
                "--html=" + page))
        .isEqualTo(1);

    assertThat(
            new ObjectMapper()
                .readTree(out.toString())
                .at("/by_code/items")
                .findValuesAsText("name"))
        .containsExactly("RULE_VIOLATION", "TOO_LONG");
    assertThat(err.toString()).contains("2 bad records");
    assertThat(page).content().contains("Dorothy");
  }

  @Test
  void anEmptyFileOrDirectoryIsNotValid() throws IOException {
    assertThat(run("check", write("empty.csv", ""), SCHEMA)).as("%s", err).isEqualTo(1);
    assertThat(out.toString())
        .contains("0 records in 1 file", "empty.csv", "has no bytes")
        .doesNotContain("Partial");
    assertThat(run("check", Files.createDirectory(directory.resolve("none")).toString(), SCHEMA))
        .isEqualTo(1);
    assertThat(run("check", write("part-00000.csv", ""), SCHEMA)).isZero();
  }

  @Test
  void everyOutcomeReplacesThePage() throws IOException {
    String page = write("page.html", "an earlier run");
    String wrong = write("a.csv", "id,nmae\n");

    assertThat(
            run(
                "check",
                wrong,
                dirty,
                SCHEMA,
                "-o",
                "header=true",
                "--format=json",
                "--html=" + page))
        .isEqualTo(1);
    JsonNode json = new ObjectMapper().readTree(out.toString());
    assertThat(json.get("verdict").asText()).isEqualTo("failed");
    assertThat(json.get("valid").asLong()).isEqualTo(3);
    assertThat(json.at("/files/items/0/failure").asText()).contains("nmae");
    assertThat(Path.of(page)).content().contains("failed", "nmae");

    assertThat(run("check", directory + "/absent", SCHEMA, "--html=" + page)).isEqualTo(2);
    assertThat(Path.of(page)).content().contains("could not run").doesNotContain("nmae");
  }

  @Test
  void theBudgetDecides() {
    assertThat(run("check", dirty, SCHEMA, "--max-bad-records=1")).isZero();
    assertThat(run("check", dirty, SCHEMA, "-o", "MAXBADRATIO=0.2")).isEqualTo(1);
    assertThat(err.toString()).contains("maxBadRatio");
    assertThat(out.toString()).contains("TOO_LONG");
  }

  @Test
  void aWrongHeaderIsAVerdictOnTheFile() {
    assertThat(run("check", write("a.csv", "id,nmae\n1,a\n"), SCHEMA, "-o", "header=true"))
        .isEqualTo(1);
    assertThat(err.toString()).contains("a.csv", "nmae").doesNotContain("\tat ");
  }

  @Test
  void whatKeepsItFromRunningExitsWithTwo() {
    assertThat(run()).isEqualTo(2);
    assertThat(run("check", dirty)).isEqualTo(2);
    assertThat(err.toString()).contains("--schema");
    assertThat(run("check", dirty, "--schema=id INTEGRAL")).isEqualTo(2);
    assertThat(run("check", dirty, SCHEMA, "-o", "heder=true")).isEqualTo(2);
    assertThat(err.toString()).contains("header");
    assertThat(run("suggest", directory + "/absent\033.csv")).isEqualTo(2);
    assertThat(err.toString()).contains("absent\\u001b.csv").doesNotContain("\033");
  }

  @Test
  void suggestPrintsDdl() {
    assertThat(run("suggest", dirty, "--format", "ddl")).isZero();
    assertThat(out).hasToString("id INT, name STRING\n");
  }

  @Test
  void helpListsOptionsAndExitCodes() {
    assertThat(run("check", "--help")).isZero();
    assertThat(out.toString()).contains("--schema", "--option", "Exit codes");
  }

  private int run(String... arguments) {
    out = new StringWriter();
    err = new StringWriter();
    return Main.run(arguments, () -> spark, new PrintWriter(out), new PrintWriter(err));
  }
}
