package dev.lowtide.tests.emulator;

import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.dispatch.Launch;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.si.exec.SiKernels;
import dev.lowtide.emulator.tier.Tier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * SI kernels written in assembly. They go through llvm-mc, so no test of the emulator rests on our
 * own encoder.
 */
final class SiAssembly {
  /**
   * s[0:3] describe the scratch memory, s[4:5] point to the arguments, s6 is the group's id and s7
   * the scratch offset. The code starts with a descriptor of the first argument's buffer in
   * s[8:11].
   */
  private static final String KERNEL =
      """
      .text
      .globl %1$s
      .p2align 8
      .amdgpu_hsa_kernel %1$s
      %1$s:
      .amd_kernel_code_t
        granulated_workitem_vgpr_count = 5
        granulated_wavefront_sgpr_count = 3
        float_mode = 192
        enable_dx10_clamp = 1
        enable_ieee_mode = 1
        user_sgpr_count = 6
        enable_sgpr_private_segment_buffer = 1
        enable_sgpr_kernarg_segment_ptr = 1
        enable_sgpr_workgroup_id_x = 1
        enable_sgpr_private_segment_wave_byte_offset = 1
        private_element_size = 1
        workitem_private_segment_byte_size = 16
        workgroup_group_segment_byte_size = 1024
      .end_amd_kernel_code_t
      s_load_dwordx2 s[8:9], s[4:5], 0
      s_mov_b32 s10, -1
      s_mov_b32 s11, 0xf000
      s_waitcnt lgkmcnt(0)
      %2$s
      s_endpgm
      """;

  private SiAssembly() {}

  /** A kernel with 24 VGPRs and 32 SGPRs. Semicolons separate instructions, as new lines do. */
  static String kernel(String name, String body) {
    return KERNEL.formatted(name, body.replace(';', '\n'));
  }

  /** Kernels named k0, k1 and so on. */
  static byte[] kernels(List<String> bodies) {
    return assemble(
        IntStream.range(0, bodies.size())
            .mapToObj(i -> kernel("k" + i, bodies.get(i)))
            .collect(Collectors.joining()));
  }

  static byte[] assemble(String text) {
    return Llvm.produce(
        text, "llvm-mc-19", "-triple=amdgcn-mesa-mesa3d", "-mcpu=tahiti", "-filetype=obj");
  }

  /** Runs a kernel on a buffer of ints, and returns what that holds afterwards. */
  static int[] run(
      byte[] object,
      String kernel,
      LaunchGrid grid,
      int[] contents,
      LaunchOptions options,
      Tier tier) {
    ByteBuffer buffer = ByteBuffer.allocate(4 * contents.length).order(ByteOrder.LITTLE_ENDIAN);
    buffer.asIntBuffer().put(contents);
    Launch.run(
        new SiKernels(ElfFile.parse(object)),
        kernel,
        grid,
        List.of(new KernelArgument.Buffer(buffer.array())),
        options,
        tier);
    int[] result = new int[contents.length];
    buffer.asIntBuffer().get(result);
    return result;
  }
}
