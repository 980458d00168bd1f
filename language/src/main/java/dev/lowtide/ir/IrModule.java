package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One file of IR. Aliases are resolved, and debug intrinsics are gone.
 *
 * @param triple the target triple, empty if the file has none
 */
public record IrModule(
    String file, String triple, List<GlobalVariable> globals, List<IrFunction> functions) {
  public IrModule {
    globals = List.copyOf(globals);
    functions = List.copyOf(functions);
  }

  public Optional<IrFunction> function(String name) {
    return functions.stream().filter(function -> function.name().equals(name)).findFirst();
  }

  /** The kernels that the module defines. */
  public List<IrFunction> kernels() {
    return functions.stream().filter(f -> f.isKernel() && !f.isDeclaration()).toList();
  }

  /** The kernels and the shaders. */
  public List<IrFunction> entries() {
    return functions.stream().filter(f -> f.isEntry() && !f.isDeclaration()).toList();
  }

  /** The target that the triple names, if it names one of ours. */
  public Optional<Gpu> gpu() {
    if (triple.startsWith("amdgcn")) {
      return Optional.of(Gpu.SI);
    }
    return triple.startsWith("r600") ? Optional.of(Gpu.R600) : Optional.empty();
  }

  /** Whether {@code implicitarg.ptr} has the layout of HSA's code objects instead of Mesa's. */
  public boolean isHsa() {
    return triple.contains("amdhsa");
  }

  /** This module with more functions at its end. */
  public IrModule with(List<IrFunction> added) {
    return new IrModule(
        file, triple, globals, Stream.concat(functions.stream(), added.stream()).toList());
  }
}
