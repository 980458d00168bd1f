package dev.lowtide.emulator;

import dev.lowtide.emulator.dispatch.KernelSet;
import dev.lowtide.emulator.dispatch.Launch;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.r600.disasm.R600Disassembler;
import dev.lowtide.emulator.r600.exec.R600Kernels;
import dev.lowtide.emulator.si.disasm.SiDisassembler;
import dev.lowtide.emulator.si.exec.SiKernels;
import dev.lowtide.emulator.tier.Tier;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A loaded ELF object for either GPU. It is safe to share, and it keeps each kernel's decoded and
 * compiled code.
 */
public final class GpuObject {
  private final ElfFile file;
  private final KernelSet kernels;

  private GpuObject(ElfFile file) {
    this.file = file;
    kernels =
        switch (file.isa()) {
          case SI -> new SiKernels(file);
          case R600 -> new R600Kernels(file);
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

  /** Of one of {@link #kernelNames}. */
  public Resources resources(String kernel) {
    return kernels.resources(kernel);
  }

  /**
   * What a kernel does in any launch, for a proof.
   *
   * @throws BadObjectException if it is missing, is a shader, or cannot be launched
   */
  public KernelModel model(String kernel) {
    if (!kernelNames().contains(kernel)) {
      throw new BadObjectException("the object has no kernel named " + kernel);
    }
    return kernels.model(kernel);
  }

  public Isa isa() {
    return file.isa();
  }

  /** In the order of their addresses. */
  public List<String> kernelNames() {
    return kernels.kernelNames();
  }

  /**
   * If the function is a shader, the bytes that a lane sends to each target of its exports.
   *
   * @throws BadObjectException if some of its bytes are no instruction that the emulator knows
   */
  public Optional<Map<String, Integer>> shaderExports(String name) {
    return kernels.shaderExports(name);
  }

  /**
   * The object's code in LLVM's syntax.
   *
   * @throws BadObjectException if some bytes are no instruction that the emulator knows
   */
  public String disassemble() {
    return listing("").text();
  }

  /** The same, with the lines of a kernel's instructions. */
  public Listing listing(String kernel) {
    return switch (file.isa()) {
      case SI -> SiDisassembler.disassemble(file);
      case R600 -> R600Disassembler.disassemble(file, kernel);
    };
  }

  /**
   * Runs a kernel, changing the buffers in place. Two arguments that hold the same segment point to
   * the same memory.
   *
   * @throws BadObjectException if there is no such kernel, its code is unsupported, or the launch
   *     does not fit it
   * @throws GpuFault if the kernel is at fault
   */
  public LaunchResult launch(
      String kernel, LaunchGrid grid, List<KernelArgument> arguments, LaunchOptions options) {
    return Launch.run(kernels, kernel, grid, arguments, options, Tier.configured());
  }
}
