package dev.lowtide.run;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Reach;
import java.util.HashSet;
import java.util.Set;

/** Finds, without compiling a kernel, what a linker would refuse it for. */
public final class Linkage {
  private final Set<IrFunction> sound = new HashSet<>();
  private final Set<IrFunction> entered = new HashSet<>();

  private Linkage() {}

  /** Throws if a kernel reaches something undefined or unsupported, or a recursion. */
  public static void require(IrModule module) {
    var linkage = new Linkage();
    for (IrFunction kernel : module.kernels()) {
      linkage.visit(kernel);
      for (var global : Reach.module(module, kernel).globals()) {
        if (global.initializer() == null) {
          throw new InputException(kernel.location(), "the variable " + global + " is not defined");
        }
      }
    }
  }

  private void visit(IrFunction function) {
    if (sound.contains(function)) {
      return;
    }
    entered.add(function);
    for (var block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        if (instruction.operation() instanceof Operation.Call call
            && !call.callee().isIntrinsic()) {
          IrFunction callee = call.callee();
          if (callee.isDeclaration() || entered.contains(callee)) {
            throw new InputException(
                instruction.location(),
                "the function "
                    + callee
                    + (callee.isDeclaration() ? " is not defined" : " is recursive"));
          }
          visit(callee);
        }
      }
    }
    entered.remove(function);
    sound.add(function);
  }
}
