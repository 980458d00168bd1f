package dev.lowtide.backend.si.emit;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.KernelInputs;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import dev.lowtide.dag.KernelLayout;
import dev.lowtide.dag.LaunchValue;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** The {@code amd_kernel_code_t} before a kernel's code. Fields that are not listed are 0. */
final class CodeHeader {
  static final int BYTES = 256;

  private static final int RESOURCES_1 = 48;
  private static final int RESOURCES_2 = 52;
  private static final int PROPERTIES = 56;
  private static final int COMPUTE_PGM_RSRC1 = 0xb848;
  private static final int COMPUTE_PGM_RSRC2 = 0xb84c;
  private static final int COMPUTE_TMPRING_SIZE = 0xb860;

  private final SequencedMap<String, Integer> fields = new LinkedHashMap<>();
  private final ByteBuffer bytes = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final SiKernel kernel;

  CodeHeader(SiKernel kernel) {
    this.kernel = kernel;
    KernelInputs inputs = kernel.inputs();
    KernelLayout layout = kernel.layout();
    int vectors =
        Math.max(
            Math.max(inputs.localIds(), inputs.shader() == null ? 0 : inputs.shader().vectors()),
            registersUsed(Bank.VECTOR));
    // VCC lies after the last SGPR.
    int scalars = Math.max(inputs.waveOffsetRegister() + 1, registersUsed(Bank.SCALAR)) + 2;
    set("amd_code_version_major", 0, 0, 1);
    set("amd_code_version_minor", 4, 0, 2);
    set("amd_machine_kind", 8, 0, 1);
    set("amd_machine_version_major", 8, 16, 6);
    set("kernel_code_entry_byte_offset", 16, 0, BYTES);
    set("granulated_workitem_vgpr_count", RESOURCES_1, 0, (vectors - 1) / 4);
    set("granulated_wavefront_sgpr_count", RESOURCES_1, 6, (scalars - 1) / 8);
    set(
        "float_mode",
        RESOURCES_1,
        12,
        (layout.flushSingle() ? 0 : 0x30) | (layout.flushDouble() ? 0 : 0xc0));
    set("enable_dx10_clamp", RESOURCES_1, 21, 1);
    // In IEEE mode, minimum and maximum would pass a signalling NaN on, which IR's do not.
    set("enable_ieee_mode", RESOURCES_1, 23, 0);
    flag("enable_sgpr_private_segment_wave_byte_offset", RESOURCES_2, 0, inputs.scratch());
    set("user_sgpr_count", RESOURCES_2, 1, inputs.userScalars());
    for (int dimension = 0; dimension < 3; dimension++) {
      flag(
          "enable_sgpr_workgroup_id_" + "xyz".charAt(dimension),
          RESOURCES_2,
          7 + dimension,
          inputs.has(LaunchValue.GROUP_ID_X.in(dimension)));
    }
    set("enable_vgpr_workitem_id", RESOURCES_2, 11, inputs.localIds() - 1);
    set("granulated_lds_size", RESOURCES_2, 15, Math.ceilDiv(layout.localBytes(), 256));
    flag("enable_sgpr_private_segment_buffer", PROPERTIES, 0, inputs.scratch());
    flag("enable_sgpr_dispatch_ptr", PROPERTIES, 1, inputs.has(LaunchValue.DISPATCH_POINTER));
    flag(
        "enable_sgpr_kernarg_segment_ptr", PROPERTIES, 3, inputs.has(LaunchValue.ARGUMENT_POINTER));
    set("private_element_size", PROPERTIES, 17, 1);
    set("is_ptr64", PROPERTIES, 19, 1);
    set("workitem_private_segment_byte_size", 60, 0, inputs.scratch() ? kernel.privateBytes() : 0);
    set("workgroup_group_segment_byte_size", 64, 0, layout.localBytes());
    set("kernarg_segment_byte_size", 72, 0, layout.implicitOffset() + KernelLayout.IMPLICIT_BYTES);
    set("wavefront_sgpr_count", 84, 0, scalars);
    set("workitem_vgpr_count", 84, 16, vectors);
    set("kernarg_segment_alignment", 100, 0, 4);
    set("group_segment_alignment", 100, 8, 4);
    set("private_segment_alignment", 100, 16, 4);
    set("wavefront_size", 100, 24, 6);
    set("call_convention", 104, 0, -1);
  }

  private int registersUsed(Bank bank) {
    int count = 0;
    for (MachineBlock block : kernel.blocks()) {
      for (MachineInstruction instruction : block.instructions()) {
        count =
            Math.max(
                count, Math.max(end(instruction.written(), bank), end(instruction.read(), bank)));
      }
    }
    return count;
  }

  private static int end(List<Operand.Register> registers, Bank bank) {
    int end = 0;
    for (int index = 0; index < registers.size(); index++) {
      Operand.Register register = registers.get(index);
      if (register.bank() == bank && (bank == Bank.VECTOR || register.number() < Operand.VCC)) {
        end = Math.max(end, register.number() + register.size());
      }
    }
    return end;
  }

  private void flag(String name, int dword, int shift, boolean value) {
    set(name, dword, shift, value ? 1 : 0);
  }

  private void set(String name, int dword, int shift, int value) {
    fields.put(name, value);
    bytes.putInt(dword, bytes.getInt(dword) | value << shift);
  }

  SequencedMap<String, Integer> fields() {
    return fields;
  }

  byte[] bytes() {
    return bytes.array();
  }

  /** Registers and their values, in turn, for {@code .AMDGPU.config}. Scratch counts in KiB. */
  List<Integer> configuration() {
    int scratch = Math.ceilDiv(bytes.getInt(60) * 64, 1024) << 12;
    return List.of(
        COMPUTE_PGM_RSRC1,
        bytes.getInt(RESOURCES_1),
        COMPUTE_PGM_RSRC2,
        bytes.getInt(RESOURCES_2),
        COMPUTE_TMPRING_SIZE,
        scratch);
  }
}
