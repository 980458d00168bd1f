package dev.lowtide.check.inputs;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Turns each pointer to private memory that a kernel takes into a buffer. No caller could pass one,
 * but LLVM tests its code for the stack in this way. Each work-item gets a variable, which is
 * filled from its share of the buffer at the start, and kept there at the end.
 */
final class PrivateArguments {
  private static final int DWORDS = 64;
  static final CopyLoop FILL = new CopyLoop(AddressSpace.PRIVATE, AddressSpace.GLOBAL, DWORDS);

  private static final Pattern TYPE = Pattern.compile("ptr +addrspace\\(5\\)");
  private static final String VARIABLE =
      "%1$s = alloca [%2$d x i32], align 64, addrspace(5) "
          + "%1$s.share = getelementptr [%2$d x i32], ptr addrspace(1) %3$s, i32 %4$s ";

  private PrivateArguments() {}

  static boolean areIn(IrFunction function) {
    return function.isKernel()
        && function.unsupported() == null
        && function.parameters().stream().anyMatch(PrivateArguments::isOne);
  }

  private static boolean isOne(Parameter own) {
    return own.type().equals(new IrType.PointerType(AddressSpace.PRIVATE))
        && own.attributes().pointee() == null;
  }

  static void edit(IrText text, IrFunction kernel) {
    var use = new ParameterUse(kernel);
    String id = use.dimensions() > 0 ? "%private.id" : "0";
    if (use.dimensions() > 0) {
      text.insertAtStart(kernel, id + " = call i32 @llvm.amdgcn.workitem.id.x() ");
    }
    var fills = new StringBuilder();
    for (Parameter own : kernel.parameters()) {
      List<MatchResult> type = isOne(own) ? text.find(TYPE, kernel, own) : List.of();
      if (!type.isEmpty()) {
        String name = "%private." + own.index();
        String share = name + ".share";
        text.replace(type.getFirst().start(), type.getFirst().end(), "ptr addrspace(1)");
        text.renameUses(kernel, own, name);
        text.insertAtStart(kernel, VARIABLE.formatted(name, DWORDS, own, id));
        fills.append(use.sample(own, share)).append(FILL.call(name, share));
        text.insertAtEnds(kernel, FILL.reversed().call(share, name));
      }
    }
    text.insertAtStart(kernel, fills.toString());
  }
}
