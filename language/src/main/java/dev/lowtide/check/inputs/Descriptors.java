package dev.lowtide.check.inputs;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.BufferFormat;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Turns each parameter that is a buffer descriptor, or a fat pointer, into a pointer, and has the
 * function make the descriptor from that. A launch cannot give the bits, since it does not know
 * where its buffers lie.
 */
final class Descriptors {
  private static final Pattern TYPE =
      Pattern.compile("ptr +addrspace\\([78]\\)|< *4 +x +i32 *>|\\bi128\\b");
  private static final IrType POINTER = new IrType.PointerType(AddressSpace.DESCRIPTOR);

  /** The range, which is the smallest generated buffer of dwords. */
  private static final int BYTES = 4096;

  /** For a descriptor whose records are picked by an index. */
  private static final int STRIDE = 256;

  /** The last dword, but for its data format: floats, each component in its own place. */
  private static final long FLOATS = 0x7fac;

  private Descriptors() {}

  static boolean areIn(IrFunction function, Gpu gpu) {
    return gpu == Gpu.SI && !strides(function).isEmpty();
  }

  static void edit(IrText text, IrFunction function) {
    strides(function)
        .forEach(
            (parameter, stride) -> {
              MatchResult type = text.find(TYPE, function, parameter).getFirst();
              text.replace(type.start(), type.end(), "ptr addrspace(1)");
              String name = "%descriptor." + parameter.index();
              text.insertAtStart(function, making(name, parameter, stride, format(function)));
              text.renameUses(function, parameter, name);
            });
  }

  private static String making(String name, Parameter pointer, long stride, long format) {
    String conversion =
        pointer.type().equals(BufferAccess.FAT_POINTER)
            ? "addrspacecast ptr addrspace(8) $.pointer"
            : pointer.type().equals(POINTER) ? "inttoptr i128 $.bits" : "bitcast i128 $.bits";
    return """
        $.address = ptrtoint ptr addrspace(1) %s to i64
        $.base = and i64 $.address, %d
        $.low = or i64 $.base, %d
        $.halves = insertelement <2 x i64> <i64 0, i64 %d>, i64 $.low, i32 0
        $.bits = bitcast <2 x i64> $.halves to i128
        $.pointer = inttoptr i128 $.bits to ptr addrspace(8)
        $ = %s to %s
        """
        .replace("$", name.replace("%", "%%"))
        .formatted(
            pointer,
            (1L << 48) - 1,
            stride << 48,
            format << 32 | BYTES / Math.max(stride, 1),
            conversion.replace("$", name),
            pointer.type())
        .replace('\n', ' ');
  }

  /** With as many components as the function's widest access that takes the format. */
  private static long format(IrFunction function) {
    int lanes =
        Reach.instructions(function)
            .map(BufferAccess::of)
            .mapToInt(
                access ->
                    access != null && access.conversion() == BufferAccess.Conversion.BY_DESCRIPTOR
                        ? access.type().lanes()
                        : 1)
            .max()
            .orElse(1);
    return FLOATS | (long) BufferFormat.ofDwords(lanes) << 15;
  }

  private static Map<Parameter, Integer> strides(IrFunction function) {
    Map<Parameter, Integer> strides = new LinkedHashMap<>();
    if (function.unsupported() == null) {
      function.parameters().stream()
          .filter(own -> own.type().equals(POINTER) || own.type().equals(BufferAccess.FAT_POINTER))
          .forEach(own -> strides.put(own, 0));
    }
    for (Instruction call : Reach.instructions(function).toList()) {
      BufferAccess access = BufferAccess.of(call);
      IrValue source = access == null ? call : call.operand(access.descriptor());
      while (access != null
          && source instanceof Instruction cast
          && cast.operation() instanceof Operation.Cast) {
        source = cast.operand(0);
      }
      if (access != null
          && source instanceof Parameter own
          && TYPE.matcher(own.type().toString()).matches()) {
        strides.merge(own, access.hasIndex() ? STRIDE : 0, Math::max);
      }
    }
    return strides;
  }
}
