package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.SiDecoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * llvm-mc must make the same bytes from our text, which holds every opcode number and field to
 * LLVM's.
 */
class SiDisassemblyTest {
  private static void assertRoundTrip(byte[] object) {
    String text = GpuObject.load(object).disassemble();
    assertEquals(loaded(object), loaded(SiAssembly.assemble(text)));
  }

  /** The loaded sections and the relocations, a line for every four bytes. */
  private static List<String> loaded(byte[] object) {
    ElfFile file = ElfFile.parse(object);
    List<String> lines = new ArrayList<>();
    file.sections().stream()
        .filter(ElfFile.Section::isLoaded)
        .forEach(
            section -> lines.add(section.name() + " " + HexFormat.of().formatHex(section.bytes())));
    file.relocations()
        .forEach(
            entry ->
                lines.add(
                    entry.offset()
                        + " "
                        + entry.type()
                        + " "
                        + entry.symbol().name()
                        + " "
                        + entry.addend()));
    return lines;
  }

  @TestFactory
  Stream<DynamicTest> llcsObjects() throws IOException {
    Stream<Path> withCallsOrTables =
        Llvm.piglit(Gpu.SI).stream()
            .filter(
                file ->
                    file.getFileName()
                        .toString()
                        .matches("(calls-|program-scope|fdiv|i64-stack|mad-mix).*"));
    return Stream.concat(Llvm.benchmarks().stream(), withCallsOrTables)
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getFileName().toString(),
                    () -> assertRoundTrip(Llvm.llc(file, Gpu.SI, "obj"))));
  }

  @Test
  void everyOpcode() {
    List<Instruction> samples = SiSamples.everyOpcode();
    assertTrue(samples.size() > 900, "only " + samples.size() + " instructions were decoded");
    String text = samples.stream().map(SiSamples::text).collect(Collectors.joining("\n"));
    byte[] code = ElfFile.parse(SiAssembly.assemble(text)).section(".text").orElseThrow().bytes();
    int offset = 0;
    for (Instruction sample : samples) {
      Instruction assembled = SiDecoder.decode(code, offset);
      assertEquals(SiSamples.text(sample), SiSamples.text(assembled));
      offset = assembled.end();
    }
  }

  @Test
  void modifiersAndOddOperands() {
    assertRoundTrip(
        SiAssembly.kernels(
            List.of(
                """
        v_add_f32_e64 v0, neg(1.0), |s3| clamp div:2; v_fma_f64 v[0:1], -|v[2:3]|, 4.0, -s[4:5] mul:2
        v_div_scale_f32 v0, s[2:3], -v1, v2, 0.5; v_cndmask_b32_e64 v0, -v1, |v2|, exec; v_cmp_class_f32_e64 s[2:3], -v1, 3
        s_mov_b32 vcc_hi, src_vccz; s_waitcnt vmcnt(3) expcnt(2); s_waitcnt 0xffff; s_cmpk_eq_i32 m0, 0x8000; s_getreg_b32 s0, hwreg(4, 3, 32)
        buffer_load_ubyte v1, s[4:7], m0 offen offset:4095 glc slc lds; buffer_atomic_add v1, v[2:3], s[4:7], 64 addr64 glc
        tbuffer_store_format_xyz v[1:3], v[4:5], s[4:7], s1 format:93 idxen offen; s_load_dwordx16 s[4:19], vcc, m0
        ds_read2st64_b64 v[4:7], v1 offset0:255 offset1:1; v_rcp_f64 v[0:1], 0x40240000; s_branch -20000
        .long 0x7e0002ff, 1
        """)));
  }
}
