package dev.lowtide.check.inputs;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Which functions are checked on their own, and the kernels that call the plain ones. */
public final class Wrappers {
  private Wrappers() {}

  /**
   * The functions to check on their own: the kernels and shaders, and the others that nothing
   * calls.
   */
  public static List<IrFunction> roots(IrModule module) {
    Set<IrFunction> called =
        module.functions().stream()
            .flatMap(caller -> Reach.callees(caller).filter(callee -> !callee.equals(caller)))
            .collect(Collectors.toSet());
    return module.functions().stream()
        .filter(
            function ->
                !function.isDeclaration() && (function.isEntry() || !called.contains(function)))
        .toList();
  }

  /** The name of the kernel that runs a function. */
  public static String kernelOf(IrFunction function) {
    return function.isEntry() ? function.name() : function.name() + ".in.a.kernel";
  }

  /** Why no kernel can call a plain function, if so. */
  public static Optional<InputException> obstacle(IrFunction function) {
    if (function.unsupported() != null) {
      return Optional.of(function.unsupported());
    }
    return function.callingConvention().startsWith("amdgpu_cs_")
        ? Optional.of(
            new InputException(
                function.location(), function + " has a calling convention that is not supported"))
        : Optional.empty();
  }

  /** What a module needs added for kernels around these plain functions. */
  public static List<IrFunction> around(List<IrFunction> functions, IrModule module) {
    List<IrFunction> added = new ArrayList<>();
    BiFunction<String, IrType, IrFunction> intrinsic =
        (name, result) ->
            module
                .function(name)
                .orElseGet(
                    () -> {
                      added.add(
                          new IrFunction(
                              name, "", result, List.of(), SourceLocation.startOf(module.file())));
                      return added.getLast();
                    });
    IrFunction id = intrinsic.apply("llvm.amdgcn.workitem.id.x", IrType.I32);
    IrFunction barrier = intrinsic.apply("llvm.amdgcn.s.barrier", IrType.VOID);
    functions.forEach(function -> added.add(new WrapperKernel(function, id, barrier).build()));
    return added;
  }
}
