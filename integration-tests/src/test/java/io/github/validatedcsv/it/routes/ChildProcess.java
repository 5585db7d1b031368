package io.github.validatedcsv.it.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs what cannot share the test JVM's SparkContext. */
final class ChildProcess {
  static final Path PROJECT = Path.of(System.getProperty("project.root"));

  private ChildProcess() {}

  /** The command for a JVM like this one, with {@code classes} ahead of its class path. */
  static ProcessBuilder java(List<String> classes, String... arguments) {
    List<String> classPath = new ArrayList<>(classes);
    classPath.add(System.getProperty("java.class.path"));
    return javaOn(classPath, arguments);
  }

  static ProcessBuilder javaOn(List<String> classPath, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + PROJECT.resolve("config/spark-jvm.args"),
                "-Dlog4j2.configurationFile=" + PROJECT.resolve("config/log4j2.properties"),
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=256m",
                "-Xmx3g",
                "-Dspark.driver.host=127.0.0.1",
                "-Dspark.driver.bindAddress=127.0.0.1",
                "-Dspark.ui.enabled=false",
                "-cp",
                String.join(File.pathSeparator, classPath)));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /** Runs the command to its end in {@code directory}, and returns all that it printed. */
  static String outputOf(ProcessBuilder command, Path directory)
      throws IOException, InterruptedException {
    Path output = Files.createTempFile(directory, "_output", ".txt");
    command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process =
        command
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("ends in time").isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return new String(Files.readAllBytes(output), UTF_8);
  }
}
