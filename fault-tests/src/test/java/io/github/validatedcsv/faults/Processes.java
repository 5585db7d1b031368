package io.github.validatedcsv.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The child processes of a test. Closing ends them and all that they started. */
final class Processes implements AutoCloseable {
  static final String LOOPBACK = "127.0.0.1";

  private final List<Process> started = new ArrayList<>();

  static Path log(String name) throws IOException {
    return Files.createDirectories(Path.of(System.getProperty("server.logs")))
        .resolve(name + ".log");
  }

  /** The command for a JVM that has this one's classes, and a heap of its own. */
  static List<String> java(String heap, Class<?> main) {
    Path config = Path.of(System.getProperty("project.root"), "config");
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "@" + config.resolve("spark-jvm.args"),
        "-Dlog4j2.configurationFile=" + config.resolve("log4j2.properties"),
        "-Xmx" + heap,
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
  }

  /** So many distinct ports that were free a moment ago. */
  static int[] freePorts(int count) throws IOException {
    List<ServerSocket> sockets = new ArrayList<>();
    try {
      while (sockets.size() < count) {
        sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
      }
      return sockets.stream().mapToInt(ServerSocket::getLocalPort).toArray();
    } finally {
      for (ServerSocket socket : sockets) {
        socket.close();
      }
    }
  }

  static void awaitPort(Process server, int port) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (true) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        if (!server.isAlive() || System.nanoTime() > deadline) {
          throw new IllegalStateException(
              "The server did not start; see " + System.getProperty("server.logs"), notYet);
        }
        Thread.sleep(250);
      }
    }
  }

  Process start(String name, List<String> command, Map<String, String> environment, Path directory)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log(name).toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    started.add(process);
    return process;
  }

  @Override
  public void close() {
    for (Process process : started) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
