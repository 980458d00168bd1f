package dev.lowtide.check.inputs;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;

/**
 * Gives first values to the local memory behind a kernel's parameters, and keeps what is left
 * there.
 *
 * <p>LLVM tests its code for local memory with kernels that only read it, or that write nothing
 * else. As they are, the first are at fault and the second leave nothing to compare. Here each such
 * parameter gets a buffer, which is copied in at the start and out at the end.
 */
final class LocalArguments {
  private static final IrType LOCAL = new IrType.PointerType(AddressSpace.LOCAL);
  private static final int DWORDS = 128;

  static final CopyLoop FILL = new CopyLoop(AddressSpace.LOCAL, AddressSpace.GLOBAL, DWORDS);

  private LocalArguments() {}

  /** Only in a kernel that reads no id, and so runs as one work-item and needs no barrier. */
  static boolean areIn(IrFunction function) {
    long count = function.parameters().stream().filter(own -> own.type().equals(LOCAL)).count();
    if (!function.isKernel()
        || function.unsupported() != null
        || count == 0
        || count * 4 * DWORDS > LaunchGenerator.LOCAL_BYTES) {
      return false;
    }
    var use = new ParameterUse(function);
    return use.dimensions() == 0
        && use.writtenSpaces().stream().map(LOCAL::equals).distinct().count() == 1;
  }

  static void edit(IrText text, IrFunction kernel) {
    var use = new ParameterUse(kernel);
    boolean writesThem = use.writtenSpaces().contains(LOCAL);
    for (Parameter own : kernel.parameters()) {
      if (own.type().equals(LOCAL)) {
        String outer = "%content.of." + own.index();
        text.addParameters(kernel, "ptr addrspace(1) " + outer);
        text.insertAtStart(kernel, use.sample(own, outer) + FILL.call(own.toString(), outer));
        if (writesThem) {
          text.insertAtEnds(kernel, FILL.reversed().call(outer, own.toString()));
        }
      }
    }
  }
}
