package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Kernels at the edge of what the compiler takes are compiled, and those beyond it are refused at
 * their place.
 */
class CompilerLimitsTest {
  @TempDir Path folder;

  private byte[] compile(String body, Target target) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("k.ll"),
            "define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %x) {\n"
                + body
                + "ret void\n}\n");
    return Program.load(file, Options.defaults().withTarget(target)).object();
  }

  private static String nestedBranches(int depth) {
    var text = new StringBuilder();
    for (int level = 0; level < depth; level++) {
      text.append(
          "%cN = icmp ugt i32 %x, N\nbr i1 %cN, label %inN, label %outN\ninN:\n"
              .replace("N", Integer.toString(level)));
    }
    for (int level = depth - 1; level >= 0; level--) {
      text.append(
          "br label %outN\noutN:\nstore volatile i32 N, ptr addrspace(1) %p\n"
              .replace("N", Integer.toString(level)));
    }
    return text.toString();
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void deepBranchesCompileUpToTheLimit(Target target) throws IOException {
    assertTrue(compile(nestedBranches(200), target).length > 0);
    String message =
        assertThrows(BadInputException.class, () -> compile(nestedBranches(5000), target))
            .getMessage();
    assertTrue(message.contains("nested deeper than the limit of 1024"), message);
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void theWidestIntegerDividesAndShifts(Target target) throws IOException {
    String body =
        """
        %wide = load i4096, ptr addrspace(1) %p
        %amount = zext i32 %x to i4096
        %divisor = lshr i4096 %wide, %amount
        %quotient = udiv i4096 %wide, %divisor
        store i4096 %quotient, ptr addrspace(1) %p
        """;
    assertTrue(compile(body, target).length > 0);
  }

  @ParameterizedTest
  @CsvSource({"SI, 513", "R600, 520", "R600, 4090"})
  void aWideProductIsExact(Target target, int bits) throws IOException {
    var random = new Random(bits);
    var x = new BigInteger(bits, random).setBit(bits - 1).setBit(0);
    var y = new BigInteger(bits, random).setBit(bits - 1).setBit(0);
    Path file =
        Files.writeString(
            folder.resolve("product.ll"),
            """
            ; /*!
            ; [config]
            ; [test]
            ; arg_in: 0 buffer uint[128] %s
            ; arg_in: 1 buffer uint[128] %s
            ; arg_out: 0 buffer uint[128] %s
            ; !*/
            define amdgpu_kernel void @k(ptr addrspace(1) %%p, ptr addrspace(1) %%q) {
              %%a = load i4096, ptr addrspace(1) %%p, align 4
              %%b = load i4096, ptr addrspace(1) %%q, align 4
              %%x = trunc i4096 %%a to iN
              %%y = trunc i4096 %%b to iN
              %%product = mul iN %%x, %%y
              %%wide = zext iN %%product to i4096
              store i4096 %%wide, ptr addrspace(1) %%p, align 4
              ret void
            }
            """
                .formatted(words(x), words(y), words(x.multiply(y).mod(BigInteger.TWO.pow(bits))))
                .replace("iN", "i" + bits));
    Cli.run("test", file, "--target", target).expect(0);
  }

  private static String words(BigInteger number) {
    return IntStream.range(0, 128)
        .mapToObj(word -> Integer.toUnsignedString(number.shiftRight(32 * word).intValue()))
        .collect(Collectors.joining(" "));
  }

  @Test
  void tooManyLiveArgumentsAreRefusedWithTheLimit() throws IOException {
    var parameters = new StringBuilder();
    var body = new StringBuilder();
    for (int index = 0; index < 4400; index++) {
      parameters.append(", i32 %a").append(index);
      body.append("store volatile i32 %a").append(index).append(", ptr addrspace(1) %p\n");
    }
    Path file =
        Files.writeString(
            folder.resolve("k.ll"),
            "define amdgpu_kernel void @k(ptr addrspace(1) %%p%s) {\n%sret void\n}\n"
                .formatted(parameters, body));
    String message = Cli.run("compile", file).expect(2).err();
    assertTrue(message.contains("the limit is a little under 4096 dwords"), message);
  }

  @Test
  void aVectorOfTooManyBitsIsRefused() {
    String body = "%v = load volatile <17 x i4096>, ptr addrspace(1) %p\n";
    String message =
        assertThrows(BadInputException.class, () -> compile(body, Target.SI)).getMessage();
    assertTrue(message.contains("more than the limit of 65536 bits"), message);
  }

  @Test
  void anErrorInARoutineNamesTheUsersLine() {
    String body =
        """
        %y = load double, ptr addrspace(1) %p
        %rest = frem double %y, 3.0
        store double %rest, ptr addrspace(1) %p
        """;
    String message =
        assertThrows(BadInputException.class, () -> compile(body, Target.R600)).getMessage();
    assertTrue(message.contains("k.ll:3:"), message);
  }
}
