package io.github.validatedcsv.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** What is tested here is what is shipped, and it cannot clash with a user's libraries. */
class PackagingIT extends SparkTestBase {
  private static final File JAR = new File(System.getProperty("connector.jar"));

  @Test
  void theTestsRunTheJarOnTheRequestedSpark() {
    assertThat(spark.version()).isEqualTo(System.getProperty("spark.expected.version"));
    assertThat(getClass().getResource("/io/github/validatedcsv/ValidatedCsv.class").toString())
        .contains(JAR.getName());
  }

  @Test
  void everyClassIsInOurPackage() throws IOException {
    assertThat(entries())
        .filteredOn(name -> name.endsWith(".class"))
        .anyMatch(name -> name.startsWith("META-INF/versions/17/"))
        .allMatch(name -> name.matches("(META-INF/versions/\\d+/)?io/github/validatedcsv/.*"));
  }

  @Test
  void theJarHoldsTheVectorScanAndTheNotices() throws IOException {
    assertThat(entries())
        .contains(
            "io/github/validatedcsv/internal/token/VectorScan.class",
            "META-INF/LICENSE",
            "META-INF/NOTICE",
            "META-INF/licenses/fastdoubleparser/LICENSE",
            "META-INF/licenses/fastdoubleparser/thirdparty-LICENSE");
  }

  private static List<String> entries() throws IOException {
    try (JarFile jar = new JarFile(JAR)) {
      return jar.stream().map(JarEntry::getName).toList();
    }
  }
}
