package dev.lowtide.tests.released;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Language;
import org.graalvm.polyglot.Value;

/**
 * What users can rely on in the Lowtide on the class path, one fact a line. It uses only what is
 * public, so that it runs on a release's jars too.
 */
final class Surface {
  static final String REQUIRED = " is required";

  private static final Pattern COMMAND = Pattern.compile("(?m)^  ([a-z]+) ");
  private static final Pattern FLAGS = Pattern.compile("(?m)^ {2,6}(-[\\w-]+)(?:, (-[\\w-]+))?");

  private final SortedSet<String> facts = new TreeSet<>();

  private Surface() {}

  /** Prints the facts. */
  public static void main(String[] arguments) throws IOException {
    facts(Files.createTempDirectory("surface")).forEach(System.out::println);
  }

  static SortedSet<String> facts(Path scratch) throws IOException {
    var surface = new Surface();
    new ClassFileImporter()
        .importPackages("dev.lowtide.api", "dev.lowtide.rules").stream()
            .map(JavaClass::reflect)
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .forEach(surface::addType);
    surface.addFlags();
    surface.addJson(scratch);
    surface.addPolyglot();
    return surface.facts;
  }

  private void add(String area, Object fact) {
    facts.add(area + ": " + fact.toString().replaceAll("(java|dev\\.lowtide)(\\.[a-z]+)+\\.", ""));
  }

  private void addType(Class<?> type) {
    String area = "java " + type.getName();
    add(area, type.toGenericString());
    Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .filter(parent -> parent != Object.class)
        .forEach(parent -> add(area, "extends " + parent.getName()));
    Stream.of(type.getConstructors()).forEach(maker -> add(area, maker.toGenericString()));
    Stream.of(type.getFields()).forEach(field -> add(area, field.toGenericString()));
    for (Method method : type.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers()) && !method.isSynthetic()) {
        add(area, method.toGenericString());
      }
      if (type.isAnnotation() && method.getDefaultValue() == null) {
        add(area, method.getName() + REQUIRED);
      }
    }
  }

  private void addFlags() {
    String commands = Cli.run("--help").out().split("Commands:", 2)[1].split("\n\n", 2)[0];
    for (MatchResult command : COMMAND.matcher(commands).results().toList()) {
      FLAGS
          .matcher(Cli.run("help", command.group(1)).out())
          .results()
          .flatMap(
              flags -> Stream.concat(Stream.of(flags.group(1)), Stream.ofNullable(flags.group(2))))
          .forEach(flag -> add("flag of " + command.group(1), flag));
    }
  }

  private void addJson(Path scratch) {
    Path saxpy = Project.file("tests/released/launches/saxpy.ll");
    List<Object> wrong =
        List.of(
            Project.file("tests/released/reproducers/remainder.ll"),
            "--rules",
            Project.file("examples/rules/WrongRemainder.java"));
    addJsonOf("run", saxpy, "--stats");
    addJsonOf("test", saxpy);
    addJsonOf("check", saxpy);
    addJsonOf("check", wrong);
    addJsonOf("reduce", wrong, "-o", scratch.resolve("small.ll"));
    addJsonOf("explain", wrong, "-o", scratch.resolve("page.html"));
    addJsonOf("fuzz", "--count", 1, "-o", scratch);
    addJsonOf("rules");
  }

  private void addJsonOf(String command, Object... arguments) {
    Object[] words = Stream.concat(Stream.of(command, "--json"), Stream.of(arguments)).toArray();
    Cli.run(words).json().forEach(line -> addMembers("json of " + command, "", line));
  }

  private void addMembers(String area, String prefix, JsonObject object) {
    object.asMap().forEach((name, value) -> addValue(area, prefix + name, value));
  }

  /** The names inside {@code mix} and {@code bytes} depend on the kernel's code. */
  private void addValue(String area, String path, JsonElement value) {
    if (value.isJsonArray()) {
      value.getAsJsonArray().forEach(element -> addValue(area, path + "[]", element));
    } else if (value.isJsonObject()) {
      add(area, path + " is an object");
      if (!path.contains(".")) {
        addMembers(area, path + ".", value.getAsJsonObject());
      }
    } else if (value.isJsonNull()) {
      add(area, path + " may be null");
    } else {
      add(area, path + (value.getAsJsonPrimitive().isNumber() ? " is a number" : " is a string"));
    }
  }

  private void addPolyglot() throws IOException {
    try (Context context =
        Context.newBuilder("lowtide")
            .allowAllAccess(true)
            .option("engine.WarnInterpreterOnly", "false")
            .build()) {
      Language language = context.getEngine().getLanguages().get("lowtide");
      language.getOptions().forEach(option -> add("polyglot option", option.getName()));
      language.getMimeTypes().forEach(type -> add("polyglot MIME type", type));
      Value module =
          context.eval(
              "lowtide", Files.readString(Project.file("tests/released/launches/saxpy.ll")));
      Stream.of("saxpy", "$assembly", "$object", "$check")
          .filter(module::canInvokeMember)
          .forEach(name -> add("polyglot module", name));
      Value launcher = module.invokeMember("saxpy", 1, 1, 0);
      Object[] arguments = {new float[1], new float[1], 2, 1};
      addKeys("polyglot launcher", launcher);
      addKeys("polyglot result", launcher.execute(arguments));
      addKeys("polyglot verdict", launcher.invokeMember("check", arguments));
    }
  }

  private void addKeys(String area, Value value) {
    value.getMemberKeys().forEach(key -> add(area, key));
  }
}
