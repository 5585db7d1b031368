package io.github.validatedcsv.it.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.validatedcsv.ValidatedCsvProvider;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.junit.jupiter.api.Test;

/**
 * Every method of Spark and its libraries that the connector calls exists in the Spark under test.
 * The JVM would find a missing one only when the call is reached, which may be on a rare error
 * path.
 */
class LinkageIT {
  private record Call(String owner, String name, String descriptor, boolean isInterface) {}

  @Test
  void everyCallResolves() throws Exception {
    Set<Call> calls = new HashSet<>();
    Path code =
        Path.of(
            ValidatedCsvProvider.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    if (Files.isDirectory(code)) {
      collectCalls(code, calls);
    } else {
      try (FileSystem jar = FileSystems.newFileSystem(code)) {
        collectCalls(jar.getPath("/"), calls);
      }
    }
    calls.removeIf(call -> !call.owner().matches("(org|scala|com)/.*"));

    assertThat(calls).hasSizeGreaterThan(100).allMatch(LinkageIT::resolves);
  }

  private static void collectCalls(Path root, Set<Call> calls) throws IOException {
    MethodVisitor collector =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitMethodInsn(
              int opcode, String owner, String name, String descriptor, boolean isInterface) {
            calls.add(new Call(owner, name, descriptor, isInterface));
          }

          @Override
          public void visitInvokeDynamicInsn(
              String name, String descriptor, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
              if (argument instanceof Handle target) {
                calls.add(
                    new Call(
                        target.getOwner(),
                        target.getName(),
                        target.getDesc(),
                        target.isInterface()));
              }
            }
          }
        };
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return collector;
          }
        };
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        new ClassReader(Files.readAllBytes(file)).accept(methods, ClassReader.SKIP_DEBUG);
      }
    }
  }

  private static boolean resolves(Call call) {
    try {
      ClassLoader loader = LinkageIT.class.getClassLoader();
      Class<?> owner = Class.forName(call.owner().replace('/', '.'), false, loader);
      MethodType type = MethodType.fromMethodDescriptorString(call.descriptor(), loader);
      if (owner.isInterface() != call.isInterface()) {
        return false;
      } else if (call.name().equals("<init>")) {
        return !Modifier.isPrivate(
            owner.getDeclaredConstructor(type.parameterArray()).getModifiers());
      }
      return Stream.of(
              List.of(owner, Object.class),
              ClassUtils.getAllSuperclasses(owner),
              ClassUtils.getAllInterfaces(owner))
          .flatMap(List::stream)
          .flatMap(ancestor -> Stream.of(ancestor.getDeclaredMethods()))
          .filter(
              method ->
                  method.getName().equals(call.name())
                      && !Modifier.isPrivate(method.getModifiers()))
          .anyMatch(
              method ->
                  MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                      .equals(type));
    } catch (ReflectiveOperationException | TypeNotPresentException missing) {
      return false;
    }
  }
}
