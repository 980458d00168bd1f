package dev.lowtide.emulator;

import dev.lowtide.emulator.dispatch.Launch;
import dev.lowtide.emulator.dispatch.Program;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.engine.Routine;
import dev.lowtide.emulator.r600.disasm.R600Disassembler;
import dev.lowtide.emulator.r600.exec.R600Program;
import dev.lowtide.emulator.si.disasm.SiDisassembler;
import dev.lowtide.emulator.si.exec.SiProgram;
import dev.lowtide.emulator.simd.Simd;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A loaded ELF object for either GPU. It is safe to share, and it keeps each kernel's decoded and
 * compiled code.
 */
public final class GpuObject {
  private final ElfFile file;
  private final Program program;

  private GpuObject(ElfFile file) {
    this.file = file;
    program =
        switch (file.isa()) {
          case SI -> new SiProgram(file);
          case R600 -> new R600Program(file);
        };
  }

  /**
   * Parses and links an object.
   *
   * @throws BadObjectException if the bytes are not a sound object for SI or R600
   */
  public static GpuObject load(byte[] elf) {
    return new GpuObject(ElfFile.parse(elf));
  }

  public Isa isa() {
    return file.isa();
  }

  /** In the order of their addresses. */
  public List<String> kernelNames() {
    return program.kernelNames();
  }

  /**
   * If the function is a shader, the bytes that a lane sends to each target of its exports.
   *
   * @throws BadObjectException if some of its bytes are no instruction that the emulator knows
   */
  public Optional<Map<String, Integer>> shaderExports(String name) {
    return program.shaderExports(name);
  }

  /**
   * The object's code in LLVM's syntax.
   *
   * @throws BadObjectException if some bytes are no instruction that the emulator knows
   */
  public String disassemble() {
    return switch (file.isa()) {
      case SI -> SiDisassembler.disassemble(file);
      case R600 -> R600Disassembler.disassemble(file);
    };
  }

  /**
   * Runs a kernel, changing the buffers in place. Two arguments that hold the same array point to
   * the same memory.
   *
   * @throws BadObjectException if there is no such kernel, its code is unsupported, or the launch
   *     does not fit it
   * @throws GpuFault if the kernel is at fault
   */
  public LaunchResult launch(
      String kernel, LaunchGrid grid, List<KernelArgument> arguments, LaunchOptions options) {
    boolean usesVectors = options.bias() == LaunchOptions.Bias.NEAREST && Simd.isFast();
    Map<MemorySegment, byte[]> copies = new HashMap<>();
    List<KernelArgument> onHeap =
        arguments.stream().map(argument -> onHeap(argument, copies)).toList();
    try {
      return Launch.run(
          program,
          kernel,
          grid,
          onHeap,
          options,
          usesVectors ? Routine.Style.TIERED_VECTORS : Routine.Style.TIERED);
    } finally {
      copies.forEach((memory, bytes) -> memory.copyFrom(MemorySegment.ofArray(bytes)));
    }
  }

  private static KernelArgument onHeap(KernelArgument argument, Map<MemorySegment, byte[]> copies) {
    return switch (argument) {
      case KernelArgument.Buffer(MemorySegment memory) when memory.isNative() ->
          new KernelArgument.Buffer(
              copies.computeIfAbsent(memory, _ -> memory.toArray(ValueLayout.JAVA_BYTE)));
      case Attachment.Pointer(var target, var fields) ->
          new Attachment.Pointer(onHeap(target, copies), fields);
      default -> argument;
    };
  }
}
