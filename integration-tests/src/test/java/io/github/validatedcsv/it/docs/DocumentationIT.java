package io.github.validatedcsv.it.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.validatedcsv.examples.OrderFeed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples in README.md and docs/, by the conventions of docs/development.md. */
class DocumentationIT {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#]+)");

  @TempDir static Path directory;
  private static PySparkExamples pyspark;

  @FunctionalInterface
  private interface Interpreter {
    Outcome run(Block block) throws IOException;
  }

  @BeforeAll
  static void startPySpark() throws IOException {
    String home = System.getenv("PYSPARK_HOME");
    if (home == null) {
      System.err.println("Skipping the docs' Python and SQL examples: PYSPARK_HOME is not set.");
    } else {
      pyspark = new PySparkExamples(Path.of(home), directory);
    }
  }

  @AfterAll
  static void stopPySpark() throws IOException {
    if (pyspark != null) {
      pyspark.close();
    }
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .map(ROOT::relativize)
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void pythonAndSql(Path page) throws IOException {
    assumeTrue(pyspark != null, "PYSPARK_HOME is not set");
    pyspark.startPage();
    run(page, Set.of("python", "sql"), pyspark::run);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void java(Path page) throws IOException {
    // A block may use the variables of those before it, so each run repeats them.
    StringBuilder statements = new StringBuilder();
    run(
        page,
        Set.of("java"),
        block -> JavaExamples.run(statements.append(block.code()).toString(), directory));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void linksLeadToFiles(Path page) throws IOException {
    Path file = ROOT.resolve(page);
    assertThat(
            LINK.matcher(Files.readString(file))
                .results()
                .map(link -> file.resolveSibling(link.group(1))))
        .allSatisfy(target -> assertThat(target).exists());
  }

  @Test
  void theDailyJobIsTheExampleThatIsTested() throws IOException {
    assertThat(ROOT.resolve("docs/daily-job.md"))
        .content(UTF_8)
        .contains(
            Files.readString(ROOT.resolve("examples/daily/load_orders.py")),
            Files.readString(ROOT.resolve("examples/daily/orders.yaml")));
  }

  private static void run(Path page, Set<String> languages, Interpreter interpreter)
      throws IOException {
    FileUtils.cleanDirectory(directory.toFile());
    OrderFeed.write(directory.resolve("orders/orders.csv"));
    Optional<Outcome> previous = Optional.empty();
    for (Block block : Block.parse(Files.readString(ROOT.resolve(page)))) {
      String place = page + ":" + block.line();
      Optional<String> fileName = block.argumentOf("file");
      if (fileName.isPresent()) {
        Path file = directory.resolve(fileName.get());
        Files.createDirectories(file.getParent());
        Files.writeString(file, block.code());
      } else if (block.directive().equals("output")) {
        previous.ifPresent(
            outcome ->
                assertThat(outcome.printed() + outcome.failure())
                    .as(place)
                    .containsIgnoringWhitespaces(block.code()));
      } else if (languages.contains(block.language()) && !block.directive().equals("not run")) {
        Outcome outcome = interpreter.run(block);
        block
            .argumentOf("fails")
            .ifPresentOrElse(
                message -> assertThat(outcome.failure()).as(place).contains(message),
                () -> assertThat(outcome.failure()).as(place).isEmpty());
        previous = Optional.of(outcome);
      } else {
        previous = Optional.empty();
      }
    }
  }
}
