package io.github.validatedcsv.faults;

import static io.github.validatedcsv.faults.Processes.LOOPBACK;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A standalone master and two workers, none of which has the connector until --jars brings it. */
class ClusterIT {
  private static final Processes PROCESSES = new Processes();

  @TempDir private static Path home;
  private static String master;

  @BeforeAll
  static void startCluster() throws Exception {
    installSpark();
    Feed.write(Files.newOutputStream(home.resolve("feed.csv")));
    int port = Processes.freePorts(1)[0];
    master = "spark://" + LOOPBACK + ":" + port;
    Process process =
        spark(
            "master",
            LOOPBACK,
            "master.Master",
            List.of("--host", LOOPBACK, "--port", "" + port, "--webui-port", "0"));
    Processes.awaitPort(process, port);
    // Spark speculates only on another host, so each worker has a loopback address of its own.
    for (String host : List.of(LOOPBACK, "127.0.0.2")) {
      String work = home.resolve("work-" + host).toString();
      spark(
          "worker-" + host,
          host,
          "worker.Worker",
          List.of(
              "--host",
              host,
              "--webui-port",
              "0",
              "--cores",
              "1",
              "--memory",
              "1g",
              "--work-dir",
              work,
              master));
    }
  }

  @AfterAll
  static void stopCluster() {
    PROCESSES.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void aKilledExecutorAndSpeculationChangeNothing(String serializer) throws Exception {
    Path directory = Files.createDirectory(home.resolve(serializer));
    List<String> arguments = new ArrayList<>();
    for (String setting :
        List.of(
            "spark.serializer=org.apache.spark.serializer." + serializer,
            "spark.speculation=true",
            "spark.speculation.quantile=0.5",
            "spark.speculation.efficiency.enabled=false",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "spark.cores.max=2",
            "spark.executor.memory=600m",
            "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
            "spark.ui.enabled=false",
            "spark.driver.host=" + LOOPBACK)) {
      arguments.addAll(List.of("--conf", setting));
    }
    arguments.addAll(List.of("--master", master, "--jars", System.getProperty("connector.jar")));
    arguments.addAll(
        List.of("--class", ClusterJob.class.getName(), System.getProperty("application.jar")));
    arguments.addAll(List.of(home.resolve("feed.csv").toString(), directory.toString()));

    Process driver = spark("driver-" + serializer, LOOPBACK, "SparkSubmit", arguments);

    assertThat(driver.waitFor(10, MINUTES)).as("the job ended").isTrue();
    assertThat(driver.exitValue()).as("see %s", Processes.log("driver-" + serializer)).isZero();
    assertThat(Files.readAllLines(directory.resolve("results.txt")))
        .containsExactly(
            "none: " + Feed.expectedOutcome(),
            "stall: " + Feed.expectedOutcome(),
            "kill: " + Feed.expectedOutcome(),
            "lost an executor: true, speculation won: true",
            "judged: 49000 [[accepted,49000,1000,50002], [rejected,1,0,3]] true",
            "last line: " + 2 * Feed.RECORDS,
            "suggested: id INT, qty INT, note STRING");
  }

  /** Makes a Spark home of this test's class path, less the connector and the storage servers. */
  private static void installSpark() throws IOException {
    Files.createFile(home.resolve("RELEASE"));
    Path jars = Files.createDirectory(home.resolve("jars"));
    int index = 0;
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      if (entry.endsWith(".jar")
          && !jar.getFileName().toString().matches("(validatedcsv|hadoop-client-minicluster).*")) {
        Files.copy(jar, jars.resolve(index++ + "-" + jar.getFileName()));
      }
    }
  }

  private static Process spark(String name, String host, String deployClass, List<String> arguments)
      throws IOException {
    String javaHome = System.getProperty("java.home");
    List<String> command =
        new ArrayList<>(
            List.of(
                javaHome + "/bin/java",
                "@" + System.getProperty("project.root") + "/config/spark-jvm.args",
                "-Xmx600m",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home + "/jars/*",
                "org.apache.spark.deploy." + deployClass));
    command.addAll(arguments);
    Map<String, String> environment =
        Map.of(
            "JAVA_HOME",
            javaHome,
            "SPARK_HOME",
            home.toString(),
            "SPARK_SCALA_VERSION",
            "2.13",
            "SPARK_LOCAL_IP",
            host,
            "SPARK_LOCAL_DIRS",
            home.toString());
    return PROCESSES.start(name, command, environment, home);
  }
}
