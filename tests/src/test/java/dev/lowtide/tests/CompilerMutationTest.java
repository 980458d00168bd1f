package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever valid IR is turned into, both compilers make an object of it or refuse it as bad input.
 */
class CompilerMutationTest {
  private static final int MUTANTS = 400;

  /** Words that can stand in for each other. */
  private static final List<List<String>> FAMILIES =
      Stream.of(
              "i1|i2|i8|i16|i24|i32|i33|i64|i65|i128|<2 x i32>|<3 x i8>|<4 x i1>",
              "half|float|double|<2 x half>|<3 x float>",
              "addrspace(0)|addrspace(1)|addrspace(2)|addrspace(3)|addrspace(4)|addrspace(5)|addrspace(7)",
              "add|sub|mul|and|or|xor|shl|lshr|ashr|udiv|sdiv|urem|srem",
              "fadd|fsub|fmul|fdiv|frem",
              "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge",
              "load|load volatile",
              "align 1|align 2|align 4|align 16")
          .map(words -> List.of(words.split("\\|", -1)))
          .toList();

  private static final List<String> CONSTANTS =
      List.of("0", "1", "-1", "31", "32", "64", "2147483648", "undef", "poison", "zeroinitializer");
  private static final Pattern NAME_IN_USE = Pattern.compile("(?<=[^ ] )%[\\w.]+");
  private static final Pattern OPERAND =
      Pattern.compile("(?<=[^ ] )(%[\\w.]+|-?[0-9]+)(?=[,)\\n])");

  @Test
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aMutantIsCompiledOrRefused(@TempDir Path folder) throws IOException {
    List<String> kernels = kernels();
    Path file = folder.resolve("mutant.ll");
    int mutants = Integer.getInteger("lowtide.mutants", MUTANTS);
    int compiled = 0;
    for (int seed = 0; seed < mutants; seed++) {
      var random = new SplittableRandom(seed);
      String text = pick(kernels, random);
      for (int round = random.nextInt(3); round >= 0; round--) {
        text = mutate(text, random);
      }
      Files.writeString(file, text);
      for (Target target : Target.values()) {
        boolean accepted =
            assertDoesNotThrow(
                () -> compiles(file, target), "seed " + seed + " on " + target + ":\n" + text);
        compiled += accepted ? 1 : 0;
      }
    }
    assertTrue(
        compiled > mutants / 3, "too few mutants are valid to test the compiler: " + compiled);
  }

  private static boolean compiles(Path file, Target target) {
    try {
      return Program.load(file, Options.defaults().withTarget(target)).object().length > 0;
    } catch (BadInputException refusal) {
      return false;
    }
  }

  /** Each function of the file tests, with its file's variables. */
  private static List<String> kernels() throws IOException {
    List<String> kernels = new ArrayList<>();
    for (String folder : List.of("tests/cases", "tests/launches", "tests/operations")) {
      try (Stream<Path> files = Files.list(Project.file(folder))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".ll")).sorted().toList()) {
          String text = Files.readString(file);
          String variables =
              text.lines().filter(line -> line.startsWith("@")).collect(Collectors.joining("\n"));
          Pattern.compile("(?ms)^define .*?^}")
              .matcher(text)
              .results()
              .forEach(function -> kernels.add(variables + "\n" + function.group()));
        }
      }
    }
    return kernels;
  }

  private static String mutate(String text, SplittableRandom random) {
    return switch (random.nextInt(4)) {
      case 0 -> replaceOne(text, OPERAND, pick(CONSTANTS, random), random);
      case 1 ->
          replaceOne(
              text,
              NAME_IN_USE,
              pick(NAME_IN_USE.matcher(text).results().toList(), random).group(),
              random);
      default -> {
        // Changing a type everywhere tends to keep the function valid.
        List<String> present =
            FAMILIES.stream()
                .flatMap(List::stream)
                .filter(word -> whole(word).matcher(text).find())
                .toList();
        String word = pick(present, random);
        List<String> family =
            FAMILIES.stream().filter(words -> words.contains(word)).findFirst().orElseThrow();
        yield whole(word).matcher(text).replaceAll(pick(family, random));
      }
    };
  }

  private static Pattern whole(String word) {
    return Pattern.compile("(?<![\\w.%@])" + Pattern.quote(word) + "(?![\\w.])");
  }

  private static String replaceOne(
      String text, Pattern pattern, String replacement, SplittableRandom random) {
    MatchResult match = pick(pattern.matcher(text).results().toList(), random);
    return text.substring(0, match.start()) + replacement + text.substring(match.end());
  }

  private static <T> T pick(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
