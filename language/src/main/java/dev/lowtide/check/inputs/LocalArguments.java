package dev.lowtide.check.inputs;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;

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

  private static final String COPY =
      """

      define internal void @lowtide.copy.to.%1$d(ptr addrspace(%1$d) %%to, ptr addrspace(%2$d) %%from) alwaysinline {
      entry:
        br label %%loop
      loop:
        %%index = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
        %%source = getelementptr i32, ptr addrspace(%2$d) %%from, i32 %%index
        %%target = getelementptr i32, ptr addrspace(%1$d) %%to, i32 %%index
        %%dword = load i32, ptr addrspace(%2$d) %%source
        store i32 %%dword, ptr addrspace(%1$d) %%target
        %%next = add i32 %%index, 1
        %%more = icmp ult i32 %%next, %3$d
        br i1 %%more, label %%loop, label %%end
      end:
        ret void
      }
      """;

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
        String inner = LOCAL + " " + own;
        String outer = "ptr addrspace(1) %content.of." + own.index();
        text.addParameters(kernel, outer);
        // A buffer is generated with the type that is first read from it. A byte that is loaded as
        // i1 must be 0 or 1.
        text.insertBefore(
            kernel.entry().instructions().getFirst(),
            "%%sample.of.%d = load %s, %s, align 1 "
                .formatted(own.index(), use.element(own), outer));
        text.insertBefore(
            kernel.entry().instructions().getFirst(),
            "call void @lowtide.copy.to.3(" + inner + ", " + outer + ") ");
        Reach.instructions(kernel)
            .filter(exit -> writesThem && exit.operation() instanceof Operation.Return)
            .forEach(
                exit ->
                    text.insertBefore(
                        exit, "call void @lowtide.copy.to.1(" + outer + ", " + inner + ") "));
      }
    }
  }

  /** The functions that the edits call. */
  static String helpers() {
    return COPY.formatted(AddressSpace.LOCAL, AddressSpace.GLOBAL, DWORDS)
        + COPY.formatted(AddressSpace.GLOBAL, AddressSpace.LOCAL, DWORDS);
  }
}
