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
import java.util.List;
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

  @ParameterizedTest
  @CsvSource({"SI, u, 257", "R600, s, 300", "R600, u, 4090", "SI, s, 1024"})
  void aWideProductKnowsWhenItOverflows(Target target, String sign, int bits) throws IOException {
    int room = sign.equals("s") ? bits - 1 : bits;
    BigInteger x = BigInteger.TWO.pow(room / 2).add(BigInteger.valueOf(12345));
    BigInteger fitting = BigInteger.TWO.pow(room).subtract(BigInteger.ONE).divide(x);
    var tests = new StringBuilder();
    for (int excess = 0; excess < 2; excess++) {
      BigInteger y = fitting.add(BigInteger.valueOf(excess));
      tests.append(
          """
          ; [test]
          ; arg_in: 0 buffer uint[128] %s
          ; arg_in: 1 buffer uint[128] %s
          ; arg_out: 0 buffer uint[128] %s
          ; arg_out: 2 buffer int[1] %d
          """
              .formatted(
                  words(x), words(y), words(x.multiply(y).mod(BigInteger.TWO.pow(bits))), excess));
    }
    Path file =
        Files.writeString(
            folder.resolve("overflow.ll"),
            """
            ; /*!
            ; [config]
            %s; !*/
            define amdgpu_kernel void @k(ptr addrspace(1) %%p, ptr addrspace(1) %%q, ptr addrspace(1) %%flag) {
              %%a = load i4096, ptr addrspace(1) %%p, align 4
              %%b = load i4096, ptr addrspace(1) %%q, align 4
              %%x = trunc i4096 %%a to iN
              %%y = trunc i4096 %%b to iN
              %%pair = call {iN, i1} @llvm.%smul.with.overflow.iN(iN %%x, iN %%y)
              %%product = extractvalue {iN, i1} %%pair, 0
              %%wide = zext iN %%product to i4096
              store i4096 %%wide, ptr addrspace(1) %%p, align 4
              %%bit = extractvalue {iN, i1} %%pair, 1
              %%word = zext i1 %%bit to i32
              store i32 %%word, ptr addrspace(1) %%flag
              ret void
            }
            """
                .formatted(tests, sign)
                .replace("iN", "i" + bits));
    Cli.run("test", file, "--target", target).expect(0);
  }

  @ParameterizedTest
  @CsvSource({"smul.fix", "umul.fix", "smul.fix.sat", "umul.fix.sat"})
  void aWideFixedProductMatchesTheReference(String name) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("fixed.ll"),
            """
            define i300 @f(i160 %a, i160 %b) {
              %x = sext i160 %a to i300
              %y = zext i160 %b to i300
              %r = call i300 @llvm.NAME.i300(i300 %x, i300 %y, i32 SCALE)
              ret i300 %r
            }
            """
                .replace("NAME", name)
                .replace("SCALE", name.endsWith("sat") ? "7" : "200"));
    Cli.run("check", file, "--target", "si", "--launches", 8).expect(0);
  }

  /** Packing moves a value's last read before another's write, which must not share its slot. */
  @ParameterizedTest
  @CsvSource({"SI", "R600"})
  void spilledValuesThatStartAndEndTogetherStayApart(Target target) throws IOException {
    int values = 600;
    var body = new StringBuilder("%c0 = load volatile i32, ptr addrspace(1) %p\n");
    List<String> passes =
        List.of(
            """
            %atI = getelementptr i32, ptr addrspace(1) %p, i32 I
            %aI = load volatile i32, ptr addrspace(1) %atI
            """,
            """
            %mI = mul i32 %cI, 77
            %rI = lshr i32 %mI, 5
            %bI = xor i32 %rI, %mI
            %eI = xor i32 %aI, 99
            %cJ = add i32 %bI, %eI
            """,
            "store volatile i32 %bI, ptr addrspace(1) %atI\n");
    for (int pass = 0; pass < passes.size(); pass++) {
      for (int i = 0; i < values; i++) {
        body.append(passes.get(pass).replace("I", "" + i).replace("J", "" + (i + 1)));
      }
      body.append(pass == 1 ? "store volatile i32 %c" + values + ", ptr addrspace(1) %p\n" : "");
    }
    Path file =
        Files.writeString(
            folder.resolve("spills.ll"),
            "define amdgpu_kernel void @k(ptr addrspace(1) %p) {\n" + body + "ret void\n}\n");
    Cli.run("check", file, "--target", target, "--arg", "buffer int[600] repeat 3 10 7 19 4 8 1")
        .expect(0);
  }

  /** The copy overlaps its source, as a load and a store may. */
  @ParameterizedTest
  @CsvSource({"SI, 3", "R600, -3"})
  void aLargeCopyIsALoop(Target target, int distance) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("copy.ll"),
            """
            define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q) {
              %from = getelementptr i32, ptr addrspace(1) %p, i32 3
              %to = getelementptr i32, ptr addrspace(1) %from, i32 DISTANCE
              %all = load [16000 x i32], ptr addrspace(1) %from
              store [16000 x i32] %all, ptr addrspace(1) %to
              store [300 x {i8, i32}] zeroinitializer, ptr addrspace(1) %q
              ret void
            }
            """
                .replace("DISTANCE", "" + distance));
    assertTrue(Cli.run("compile", file, "--target", target).expect(0).out().lines().count() < 200);
    Cli.run(
            "check",
            file,
            "--target",
            target,
            "--arg",
            "buffer int[16006] repeat 1 2 3 4 5 6 7",
            "--arg",
            "buffer int[600] repeat 9")
        .expect(0);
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
