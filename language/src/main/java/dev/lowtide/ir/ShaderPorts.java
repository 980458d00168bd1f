package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.ShaderPort;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a function reads and writes besides its parameters and the memory that they point to. */
public final class ShaderPorts {
  private ShaderPorts() {}

  /**
   * The ports in a function's reach, each with the type of its elements: a vector of four for a
   * constant buffer, and else what one work-item gives.
   */
  public static SortedMap<ShaderPort, IrType> of(IrFunction entry, Gpu gpu) {
    SortedMap<ShaderPort, IrType> ports = new TreeMap<>();
    Reach.functions(entry).stream()
        .flatMap(Reach::instructions)
        .forEach(instruction -> note(instruction, gpu, ports));
    if (entry.isShader() && !entry.returnType().equals(IrType.VOID)) {
      ports.put(ShaderPort.RESULT, entry.returnType());
    }
    return ports;
  }

  private static void note(Instruction instruction, Gpu gpu, Map<ShaderPort, IrType> ports) {
    Export export = Export.of(instruction);
    if (export != null && !export.dwords().isEmpty()) {
      ports.merge(
          export.port(), export.element(), (old, added) -> export.isCompressed() ? old : added);
    }
    int buffer = constantBufferRead(instruction, gpu);
    if (buffer >= 0) {
      IrType scalar =
          instruction.type().scalar() instanceof IrType.IntType ? IrType.I32 : IrType.FLOAT;
      ports.putIfAbsent(ShaderPort.constantBuffer(buffer), new IrType.VectorType(scalar, 4));
    }
  }

  /** The number of the constant buffer that a pointer is an offset into, or -1. */
  public static int constantBuffer(IrType type, Gpu gpu) {
    int number =
        type instanceof IrType.PointerType(int space)
            ? space - AddressSpace.FIRST_CONSTANT_BUFFER
            : -1;
    return gpu == Gpu.R600 && ShaderPort.Kind.CB.has(number) ? number : -1;
  }

  private static int constantBufferRead(Instruction instruction, Gpu gpu) {
    return instruction.operation() instanceof Operation.Load
        ? constantBuffer(instruction.operand(0).type(), gpu)
        : -1;
  }

  /** The only GPU that has a module's exports, constant buffers and shaders, if only one has. */
  public static Optional<Gpu> impliedGpu(IrModule module) {
    Set<Gpu> needed = EnumSet.noneOf(Gpu.class);
    for (IrFunction function : module.functions()) {
      switch (function.intrinsic()) {
        case "llvm.r600.store.swizzle", "llvm.r600.dot4" -> needed.add(Gpu.R600);
        case "llvm.amdgcn.exp", "llvm.amdgcn.exp.compr", "llvm.amdgcn.cvt.pkrtz" ->
            needed.add(Gpu.SI);
        default -> {}
      }
      if (Reach.instructions(function)
          .anyMatch(instruction -> constantBufferRead(instruction, Gpu.R600) >= 0)) {
        needed.add(Gpu.R600);
      }
    }
    if (needed.isEmpty()
        && module.functions().stream()
            .anyMatch(function -> function.isShader() && !Shaders.suitsR600(function))) {
      needed.add(Gpu.SI);
    }
    return needed.size() == 1 ? needed.stream().findFirst() : Optional.empty();
  }
}
