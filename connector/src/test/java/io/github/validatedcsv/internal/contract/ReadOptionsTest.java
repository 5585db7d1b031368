package io.github.validatedcsv.internal.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadOptionsTest {
  private static ReadOptions parse(Map<String, String> given) {
    return ReadOptions.parse(given, Map.of());
  }

  @Test
  void reportsEveryFaultAtOnce() {
    assertThatThrownBy(
            () ->
                parse(
                    Map.of(
                        "heder", "true", "mode", "FAIL_FAST", "skipRows", "-1", "locale", "xx-YY")))
        .hasMessageContainingAll("use \"header\"", "FAILFAST", "skipRows is \"-1\"", "locale is");
  }

  @ParameterizedTest
  @CsvSource({
    "haeder,header",
    "date_format,dateFormat",
    "delimeter,delimiter",
    "rules.a,rule.a",
    "dateFromat.day,dateFormat.day",
    "pathGlobFiltr,pathGlobFilter"
  })
  void namesTheOptionThatASlipMeant(String slip, String meant) {
    assertThatThrownBy(() -> parse(Map.of(slip, "x")))
        .hasMessageContaining("use \"" + meant + "\"");
  }

  @Test
  void keepsNoForeignKeyAndShowsNoPassword() {
    ReadOptions options =
        parse(
            Map.of(
                "fs.s3a.secret.key",
                "hush",
                "role.arn",
                "hush",
                "badRecordsPath",
                "s3a://id:hush@bucket/bad?sig=hush"));
    assertThat(options.recognised()).isEqualTo(Map.of("quarantinePath", "s3a://bucket/bad"));
  }

  @Test
  void anOptionUnderAnyNameOverridesTheSessionDefault() {
    Map<String, String> session =
        Map.of(
            "spark.validatedcsv.default.sep", "|", "spark.validatedcsv.default.MODE", "permissive");
    ReadOptions options = ReadOptions.parse(Map.of("Delimiter", "\\u0001"), session);
    assertThat(options.format().separator()).isEqualTo("\u0001");
    assertThat(options.mode()).isEqualTo(Mode.PERMISSIVE);
    assertThat(parse(Map.of("delimiter", ";", "sep", "\\t")).format().separator()).isEqualTo("\t");
  }

  @Test
  void aColumnOptionAppliesToThatColumnAlone() {
    ReadOptions options = parse(Map.of("nullValue", "NA", "NULLVALUE.Qty", "-"));
    assertThat(options.values("qty").nullValue()).isEqualTo("-");
    assertThat(options.values("price").nullValue()).isEqualTo("NA");
    assertThatThrownBy(() -> parse(Map.of("timeZone.sent", "UTC")))
        .hasMessageContaining("one column");
  }

  @Test
  void theDigestFollowsMeaningAndNotSpelling() {
    String plain = digest("n INT", "header", "true");

    assertThat(
            digest(
                "n INT",
                "HEADER",
                "TRUE",
                "mode",
                "FAILFAST",
                "name",
                "a",
                "encoding",
                "utf8",
                "timeZone",
                "Asia/Tokyo"))
        .isEqualTo(plain);
    assertThat(digest("t TIMESTAMP", "timeZone", "UTC"))
        .isEqualTo(digest("t TIMESTAMP", "timeZone", "Z"));
    assertThat(
            List.of(
                plain,
                digest("n INT"),
                digest("n INT NOT NULL", "header", "true"),
                digest("n INT", "header", "true", "nullValue.n", "-"),
                digest("t TIMESTAMP", "timeZone", "UTC"),
                digest("t TIMESTAMP", "timeZone", "Asia/Tokyo")))
        .doesNotHaveDuplicates();
  }

  private static String digest(String schema, String... options) {
    Map<String, String> given = new HashMap<>();
    for (int index = 0; index < options.length; index += 2) {
      given.put(options[index], options[index + 1]);
    }
    return Contract.of(null, parse(given), StructType.fromDDL(schema), new StructType()).digest();
  }

  @Test
  void theJsonSchemaOfContractsHasExactlyTheKeysThatAreRead() throws IOException {
    JsonNode schema =
        new ObjectMapper().readTree(new File("../docs/contract.schema.json")).get("properties");
    assertThat(schema.at("/options/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(OptionNames.inContracts());
    assertThat(schema.at("/columns/additionalProperties/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(Stream.of("type", "description"), OptionNames.ofColumns().stream())
                .toList());
    assertThat(schema.fieldNames()).toIterable().containsAll(ContractFile.SECTIONS.keySet());
  }
}
