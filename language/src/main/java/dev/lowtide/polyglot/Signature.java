package dev.lowtide.polyglot;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.inputs.ParameterUse;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Printf;
import dev.lowtide.launch.ScalarType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Reads a caller's values as the arguments of one kernel. */
final class Signature {
  private final IrFunction kernel;
  private final DataLayout layout;
  private final ParameterUse use;

  Signature(IrFunction kernel, Gpu gpu) {
    this.kernel = kernel;
    layout = new DataLayout(gpu);
    use = new ParameterUse(kernel);
  }

  /** Checks the values, and copies the arrays among them. */
  Call read(List<Object> values, LowtideContext context) {
    List<Parameter> parameters = Printf.ownParameters(kernel);
    if (values.size() != parameters.size()) {
      throw new Kernel.Refusal(
          "it takes "
              + parameters.size()
              + (parameters.size() == 1 ? " argument" : " arguments")
              + ", not "
              + values.size());
    }
    var call = new Call(kernel.location(), context);
    for (Parameter parameter : parameters) {
      try {
        add(call, parameter, values.get(parameter.index()), context);
      } catch (Kernel.Refusal e) {
        throw new Kernel.Refusal(
            "argument "
                + parameter.index()
                + " ("
                + parameter.type()
                + " "
                + parameter
                + ") "
                + e.getMessage());
      }
    }
    return call;
  }

  private void add(Call call, Parameter parameter, Object value, LowtideContext context) {
    IrType pointee = parameter.attributes().pointee();
    warnOfByteOrder(parameter, value, context);
    if (pointee != null || !(parameter.type() instanceof IrType.PointerType pointer)) {
      call.addValue(byValue(pointee != null ? pointee : parameter.type(), value, context));
    } else if (pointer.addressSpace() == AddressSpace.LOCAL) {
      call.addLocal(
          Foreign.count(value)
              .orElseThrow(() -> wrong("the size of its local memory in bytes", value)));
    } else if (Foreign.isNull(value)) {
      call.addNull();
    } else {
      IrType element = use.element(parameter).scalar();
      call.addBuffer(
          CallerArray.of(value, element, context)
              .orElseThrow(() -> wrong("an array or a buffer", value)),
          shownAs(element));
    }
  }

  /** The bytes go as they are, since a caller may have put them in the kernel's order by hand. */
  private void warnOfByteOrder(Parameter parameter, Object value, LowtideContext context) {
    if (context.asJava(value) instanceof ByteBuffer buffer
        && buffer.order() == ByteOrder.BIG_ENDIAN
        && (parameter.attributes().pointee() != null
            || parameter.type().isAggregate()
            || shownAs(use.element(parameter).scalar()).size() > 1)) {
      context.warn(
          "kernel %s: argument %d (%s) is a big-endian ByteBuffer, but kernels are little-endian; call order(ByteOrder.LITTLE_ENDIAN) before using it"
              .formatted(kernel.name(), parameter.index(), parameter));
    }
  }

  /** The type in which a check shows a buffer's values. */
  private static ScalarType shownAs(IrType element) {
    return switch (element) {
      case IrType.FloatType(int bits) ->
          bits == 16 ? ScalarType.HALF : bits == 32 ? ScalarType.FLOAT : ScalarType.DOUBLE;
      case IrType.IntType(int bits) when bits > 8 ->
          bits == 16 ? ScalarType.SHORT : bits == 64 ? ScalarType.LONG : ScalarType.INT;
      default -> ScalarType.UCHAR;
    };
  }

  private byte[] byValue(IrType type, Object value, LowtideContext context) {
    long size = layout.allocationSize(type);
    if (type.isAggregate()) {
      CallerArray array =
          CallerArray.of(value, IrType.I8, context)
              .orElseThrow(() -> wrong("an array or a buffer with its " + size + " bytes", value));
      if (array.size() != size) {
        throw new Kernel.Refusal("has " + size + " bytes, not " + array.size());
      }
      byte[] bytes = new byte[array.size()];
      array.read(bytes);
      return bytes;
    }
    boolean isVector = type instanceof IrType.VectorType;
    if (isVector && Foreign.length(value) != type.lanes()) {
      throw wrong("an array of " + type.lanes() + " numbers", value);
    }
    IrType scalar =
        type.scalar() instanceof IrType.PointerType
            ? new IrType.IntType(layout.bits(type.scalar()))
            : type.scalar();
    BigInteger bits = BigInteger.ZERO;
    for (Object lane : (isVector ? Foreign.elements(value) : List.of(value)).reversed()) {
      bits =
          bits.shiftLeft(layout.bits(scalar))
              .or(
                  Numbers.bits(lane, scalar)
                      .orElseThrow(() -> wrong(Numbers.describe(scalar), lane)));
    }
    byte[] bytes = new byte[(int) size];
    Numbers.write(bits, bytes, 0, bytes.length);
    return bytes;
  }

  private static Kernel.Refusal wrong(String wanted, Object value) {
    return new Kernel.Refusal("must be " + wanted + ", not " + Foreign.describe(value));
  }
}
