package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.tier.Tier;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SI's instructions on edge values, in each tier. */
class SiInstructionTest {
  private static final LaunchOptions OPTIONS = LaunchOptions.of(1, 100_000, false).withJunk(1);

  private static final String BEFORE =
      """
      buffer_load_dwordx4 v[2:5], off, s[8:11], 0; buffer_load_dwordx2 v[6:7], off, s[8:11], 0 offset:16
      s_load_dwordx8 s[12:19], s[8:9], 0; s_mov_b64 s[20:21], 0; s_mov_b32 m0, -1
      v_mov_b32 v1, 0; v_mov_b32 v8, 0; v_mov_b32 v9, 0; s_waitcnt 0
      """;

  private static final Map<String, String> RESULT_MOVES =
      Map.of(
          "scalar", "v_mov_b32 v8, s20; v_mov_b32 v9, s21",
          "flag", "v_mov_b32 v8, s20; v_mov_b32 v9, src_scc",
          "mask", "v_cndmask_b32_e64 v9, 0, 1, vcc");

  @TestFactory
  Stream<DynamicTest> theTable() throws IOException {
    List<List<String>> rows =
        Files.readAllLines(Project.file("tests/src/test/resources/emulator/si-instructions.txt"))
            .stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> List.of(line.split(" \\| ")))
            .toList();
    byte[] object = SiAssembly.kernels(rows.stream().map(row -> body(row.getFirst())).toList());
    return IntStream.range(0, rows.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    rows.get(i).getFirst(),
                    () -> {
                      for (Tier tier : Tier.values()) {
                        int[] result =
                            SiAssembly.run(
                                object,
                                "k" + i,
                                LaunchGrid.linear(1, 1),
                                Arrays.copyOf(numbers(rows.get(i).get(1)), 8),
                                OPTIONS,
                                tier);
                        assertEquals(
                            rows.get(i).get(2),
                            Integer.toHexString(result[6]) + " " + Integer.toHexString(result[7]),
                            rows.get(i) + " " + tier);
                      }
                    }));
  }

  private static String body(String code) {
    String kind = code.split(": ", 2)[0];
    String instructions =
        RESULT_MOVES.containsKey(kind)
            ? code.substring(kind.length() + 2) + ";" + RESULT_MOVES.get(kind)
            : code;
    return BEFORE + instructions + "; buffer_store_dwordx2 v[8:9], off, s[8:11], 0 offset:24";
  }

  private static int[] numbers(String text) {
    return Stream.of(text.split(" "))
        .mapToInt(word -> Integer.parseUnsignedInt(word, 16))
        .toArray();
  }

  /**
   * LLVM's sequences around div_scale, div_fmas and div_fixup must round as Java does, however the
   * reciprocal errs.
   */
  @ParameterizedTest
  @ValueSource(strings = {"float", "double"})
  void divisionIsCorrectlyRounded(String type) {
    String ir =
        """
        define amdgpu_kernel void @k(ptr addrspace(1) %pairs) {
          %group = call i32 @llvm.amdgcn.workgroup.id.x()
          %a.at = getelementptr [2 x i64], ptr addrspace(1) %pairs, i32 %group
          %b.at = getelementptr i64, ptr addrspace(1) %a.at, i32 1
          %a = load TYPE, ptr addrspace(1) %a.at
          %b = load TYPE, ptr addrspace(1) %b.at
          %q = fdiv TYPE %a, %b
          store TYPE %q, ptr addrspace(1) %a.at
          ret void
        }
        """
            .replace("TYPE", type);
    GpuObject object =
        GpuObject.load(
            Llvm.produce(
                ir, "llc-19", "-mtriple=amdgcn-mesa-mesa3d", "-mcpu=tahiti", "-filetype=obj"));
    boolean isDouble = type.equals("double");
    Random random = new Random(1);
    long[] operands =
        LongStream.generate(() -> isDouble ? edgeHeavy(random, 11, 52) : edgeHeavy(random, 8, 23))
            .limit(20_000)
            .toArray();
    for (LaunchOptions.Bias bias : LaunchOptions.Bias.values()) {
      ByteBuffer buffer = ByteBuffer.allocate(8 * operands.length).order(ByteOrder.LITTLE_ENDIAN);
      buffer.asLongBuffer().put(operands);
      object.launch(
          "k",
          LaunchGrid.linear(operands.length / 2, 1),
          List.of(new KernelArgument.Buffer(buffer.array())),
          LaunchOptions.of(1, 1000, false).withBias(bias));
      for (int i = 0; i < operands.length; i += 2) {
        String place =
            bias + " " + Long.toHexString(operands[i]) + " / " + Long.toHexString(operands[i + 1]);
        if (isDouble) {
          assertEquals(
              Double.longBitsToDouble(operands[i]) / Double.longBitsToDouble(operands[i + 1]),
              buffer.getDouble(8 * i),
              place);
        } else {
          assertEquals(
              Float.intBitsToFloat((int) operands[i]) / Float.intBitsToFloat((int) operands[i + 1]),
              buffer.getFloat(8 * i),
              place);
        }
      }
    }
  }

  private static long edgeHeavy(Random random, int exponentBits, int fractionBits) {
    int top = (1 << exponentBits) - 1;
    long exponent =
        List.of(
                random.nextInt(3),
                top - random.nextInt(4),
                top / 2 + random.nextInt(-30, 30),
                random.nextInt(top))
            .get(random.nextInt(4));
    long fraction =
        random.nextInt(4) == 0 ? random.nextInt(3) : random.nextLong(1L << fractionBits);
    return (random.nextLong(2) << exponentBits | exponent) << fractionBits | fraction;
  }
}
