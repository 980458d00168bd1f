package dev.lowtide.emulator;

import java.util.List;

/**
 * A loaded ELF object for either GPU. It is safe to share, and it keeps each kernel's decoded and
 * compiled code.
 */
@SuppressWarnings({"DoNotCallSuggester", "MissingSummary"})
public final class GpuObject {
  private GpuObject() {}

  /**
   * @throws BadObjectException if the bytes are not a sound object for SI or R600
   */
  public static GpuObject load(byte[] elf) {
    throw new BadObjectException("no instruction set is supported yet");
  }

  public Isa isa() {
    return Isa.SI;
  }

  /** In the order of their addresses. */
  public List<String> kernelNames() {
    return List.of();
  }

  /**
   * @throws BadObjectException if some bytes are no instruction that the emulator knows
   */
  public String disassemble() {
    return "";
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
    throw new BadObjectException("no kernel is named " + kernel);
  }
}
