package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
