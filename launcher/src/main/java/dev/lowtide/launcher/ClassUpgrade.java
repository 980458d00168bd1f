package dev.lowtide.launcher;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A step of the build. picocli's class files are Java 5's, which the JVM's AOT cache leaves out,
 * and that costs each command a sixth of its start. This gives them stack maps and Java 8's
 * version.
 */
final class ClassUpgrade {
  private static final ClassFileVersion VERSION = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);

  private static final ClassTransform UPGRADE =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen((out, part) -> out.with(part instanceof ClassFileVersion ? VERSION : part));

  private ClassUpgrade() {}

  /** Changes a jar in place. Its classes must also be on the class path. */
  static void main(String[] jar) throws IOException {
    ClassFile format = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    try (FileSystem archive = FileSystems.newFileSystem(Path.of(jar[0]));
        Stream<Path> files = Files.walk(archive.getPath("/"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassModel old = format.parse(file);
        if (old.majorVersion() < VERSION.majorVersion()) {
          Files.write(file, format.transformClass(old, UPGRADE));
        }
      }
    }
  }
}
