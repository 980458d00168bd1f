package dev.lowtide.run.device;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.inputs.ParameterUse;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Printf;
import dev.lowtide.launch.ScalarType;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a caller's values as the arguments of one kernel. */
public final class Signature {
  private final IrFunction kernel;
  private final DataLayout layout;
  private final ParameterUse use;

  public Signature(IrFunction kernel, Gpu gpu) {
    this.kernel = kernel;
    layout = new DataLayout(gpu);
    use = new ParameterUse(kernel);
  }

  /** Checks the values, and copies the arrays among them. */
  public Call read(List<Object> values, CallerValues caller, SpareArrays spare) {
    List<Parameter> parameters = Printf.ownParameters(kernel);
    if (values.size() != parameters.size()) {
      throw new Refusal(
          "it takes "
              + parameters.size()
              + (parameters.size() == 1 ? " argument" : " arguments")
              + ", not "
              + values.size());
    }
    var call = new Call(kernel, spare);
    for (Parameter parameter : parameters) {
      try {
        add(call, parameter, values.get(parameter.index()), caller);
      } catch (Refusal e) {
        throw e.about(
            "argument " + parameter.index() + " (" + parameter.type() + " " + parameter + ")");
      }
    }
    return call;
  }

  private void add(Call call, Parameter parameter, Object value, CallerValues caller) {
    IrType pointee = parameter.attributes().pointee();
    warnOfByteOrder(call, parameter, caller.asJava(value));
    if (pointee != null || !(parameter.type() instanceof IrType.PointerType pointer)) {
      call.addValue(byValue(pointee != null ? pointee : parameter.type(), value, caller));
    } else if (pointer.addressSpace() == AddressSpace.LOCAL) {
      call.addLocal(
          caller
              .integer(value)
              .filter(size -> size.signum() >= 0 && size.bitLength() < Integer.SIZE)
              .filter(_ -> caller.real(value).isPresent())
              .orElseThrow(() -> wrong("the size of its local memory in bytes", value, caller))
              .intValue());
    } else if (caller.isNull(value)) {
      call.addNull();
    } else {
      addBuffer(call, use.element(parameter).scalar(), value, caller);
    }
  }

  private static void addBuffer(Call call, IrType element, Object value, CallerValues caller) {
    Optional<DeviceMemory> resident = caller.onDevice(value);
    if (resident.isPresent()) {
      call.addBuffer(resident.get(), shownAs(element));
      return;
    }
    // Integers may stand for any bits, but floats of another width are a slip.
    int given = caller.floatBits(value);
    if (element instanceof IrType.FloatType(int bits, _) && given != 0 && given != bits) {
      throw new Refusal("points to " + element + ", so it cannot be " + caller.describe(value));
    }
    call.addBuffer(
        caller
            .array(value, element)
            .orElseThrow(() -> wrong("an array or a buffer", value, caller)),
        shownAs(element));
  }

  private void warnOfByteOrder(Call call, Parameter parameter, @Nullable Object java) {
    if (ByteOrders.isBig(java)
        && (parameter.attributes().pointee() != null
            || parameter.type().isAggregate()
            || shownAs(use.element(parameter).scalar()).size() > 1)) {
      call.warn(
          ByteOrders.warning(
              "kernel %s: argument %d (%s)"
                  .formatted(kernel.name(), parameter.index(), parameter)));
    }
  }

  /** The type in which a check shows a buffer's values. */
  private static ScalarType shownAs(IrType element) {
    return switch (element) {
      case IrType.FloatType real when real.isBrain() -> ScalarType.USHORT;
      case IrType.FloatType(int bits, _) ->
          bits == 16 ? ScalarType.HALF : bits == 32 ? ScalarType.FLOAT : ScalarType.DOUBLE;
      case IrType.IntType(int bits) when bits > 8 ->
          bits == 16 ? ScalarType.SHORT : bits == 64 ? ScalarType.LONG : ScalarType.INT;
      default -> ScalarType.UCHAR;
    };
  }

  private byte[] byValue(IrType type, Object value, CallerValues caller) {
    long size = layout.allocationSize(type);
    if (type.isAggregate() || caller.asJava(value) instanceof MemorySegment) {
      CallerArray array =
          caller
              .array(value, IrType.I8)
              .orElseThrow(
                  () -> wrong("an array or a buffer with its " + size + " bytes", value, caller));
      if (array.size() != size) {
        throw new Refusal("has " + size + " bytes, not " + array.size());
      }
      byte[] bytes = new byte[array.size()];
      array.read(bytes);
      return bytes;
    }
    List<Object> lanes =
        type instanceof IrType.VectorType
            ? caller
                .lanes(value, type.lanes())
                .orElseThrow(() -> wrong("an array of " + type.lanes() + " numbers", value, caller))
            : List.of(value);
    IrType scalar =
        type.scalar() instanceof IrType.PointerType
            ? new IrType.IntType(layout.bits(type.scalar()))
            : type.scalar();
    BigInteger bits = BigInteger.ZERO;
    for (Object lane : lanes.reversed()) {
      bits =
          bits.shiftLeft(layout.bits(scalar))
              .or(
                  Numbers.bits(lane, scalar, caller)
                      .orElseThrow(() -> wrong(Numbers.describe(scalar), lane, caller)));
    }
    byte[] bytes = new byte[(int) size];
    Numbers.write(bits, bytes, 0, bytes.length);
    return bytes;
  }

  private static Refusal wrong(String wanted, Object value, CallerValues caller) {
    return new Refusal("must be " + wanted + ", not " + caller.describe(value));
  }
}
