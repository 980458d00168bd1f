package dev.lowtide.check.inputs;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.WorkItemIntrinsic;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.Size3;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Launches that together try every input of a kernel that has few bits of it. An input is a
 * parameter's value, a buffer's first element, or its element at the work-item's local id.
 */
public final class SmallDomain {
  private static final int MOST_BITS = 16;

  /** Any odd number permutes the inputs. This one spreads the first few over the whole domain. */
  private static final int STRIDE = 40503;

  private record Input(Parameter parameter, IrType type, boolean isPerItem) {}

  private final List<Input> inputs;
  private final DataLayout layout;
  private final int size;

  /** How many inputs one launch can try, each in a work-item of its own. */
  private final int batch;

  private int next;
  private int lastCount;

  /** Up to here, each launch tries one input. */
  private int singlesEnd;

  private SmallDomain(List<Input> inputs, DataLayout layout, int bits, int batch) {
    this.inputs = inputs;
    this.layout = layout;
    this.size = 1 << bits;
    this.batch = batch;
  }

  /** Empty unless all that the kernel reads is known, and has 1 to 16 bits that are not pinned. */
  public static Optional<SmallDomain> of(IrFunction kernel, Gpu gpu, Pins pins) {
    List<Input> inputs = kernel.isShader() ? null : inputsOf(kernel, pins);
    if (inputs == null || inputs.stream().anyMatch(input -> input.type().isAggregate())) {
      return Optional.empty();
    }
    var layout = new DataLayout(gpu);
    long bits = inputs.stream().mapToLong(input -> bitsOf(input.type(), layout)).sum();
    boolean isBatched =
        inputs.stream().allMatch(Input::isPerItem)
            && pins.grid() == null
            && kernel.requiredGroupSize().isEmpty();
    return bits == 0 || bits > MOST_BITS
        ? Optional.empty()
        : Optional.of(
            new SmallDomain(
                inputs, layout, (int) bits, isBatched ? Grids.largestGroup(kernel) : 1));
  }

  private static int bitsOf(IrType type, DataLayout layout) {
    return type.lanes() * layout.bits(type.scalar());
  }

  private static @Nullable List<Input> inputsOf(IrFunction kernel, Pins pins) {
    List<Input> inputs = new ArrayList<>();
    Set<IrValue> used =
        Reach.instructions(kernel)
            .flatMap(instruction -> instruction.operands().stream())
            .filter(Parameter.class::isInstance)
            .collect(Collectors.toSet());
    for (Parameter own : kernel.parameters()) {
      if (used.contains(own) && !(own.type() instanceof IrType.PointerType)) {
        inputs.add(new Input(own, own.type(), false));
      }
    }
    for (Instruction read :
        Reach.functions(kernel).stream().flatMap(Reach::instructions).toList()) {
      if (BufferAccess.of(read) != null) {
        return null;
      }
      IrValue address = addressReadBy(read);
      IrValue object = address == null ? null : objectOf(address);
      if (address == null || object == null || isNoInput(object)) {
        continue;
      }
      if (!(object instanceof Parameter own && kernel.parameters().contains(own))) {
        return null;
      }
      Input input = elementOf(own, read, address);
      if (input == null && !pins.arguments().containsKey(own.index())) {
        return null;
      }
      if (input != null && !inputs.contains(input)) {
        inputs.add(input);
      }
    }
    inputs.removeIf(input -> pins.arguments().containsKey(input.parameter().index()));
    return inputs.stream().map(Input::parameter).distinct().count() == inputs.size()
        ? inputs
        : null;
  }

  private static @Nullable IrValue addressReadBy(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.Load _, Operation.AtomicRmw _, Operation.CompareExchange _ ->
          instruction.operand(0);
      case Operation.Call call when call.intrinsic().matches("llvm\\.mem(cpy|move).*") ->
          instruction.operand(1);
      case Operation.Call call when call.intrinsic().matches("llvm\\.masked\\..*(load|gather).*") ->
          instruction.operand(0);
      default -> null;
    };
  }

  private static IrValue objectOf(IrValue address) {
    IrValue object = address;
    while (object instanceof Instruction step
        && step.operation() instanceof Operation.GetElementPtr) {
      object = step.operand(0);
    }
    return object;
  }

  private static boolean isNoInput(IrValue object) {
    return object instanceof GlobalVariable
        || (object instanceof Instruction made && made.operation() instanceof Operation.Alloca);
  }

  private static @Nullable Input elementOf(Parameter buffer, Instruction read, IrValue address) {
    if (!(read.operation() instanceof Operation.Load)) {
      return null;
    }
    if (address.equals(buffer)) {
      return new Input(buffer, read.type(), false);
    }
    if (!(address instanceof Instruction step
        && step.operation() instanceof Operation.GetElementPtr(IrType element, _)
        && element.equals(read.type())
        && step.operands().size() == 2
        && step.operand(0).equals(buffer))) {
      return null;
    }
    if (step.operand(1) instanceof Constant.IntConstant index && index.value().signum() == 0) {
      return new Input(buffer, element, false);
    }
    return isLocalId(step.operand(1)) ? new Input(buffer, element, true) : null;
  }

  private static boolean isLocalId(IrValue index) {
    return index instanceof Instruction made
        && (made.operation() instanceof Operation.Cast cast
            ? cast.opcode() != Operation.CastOpcode.TRUNC && isLocalId(made.operand(0))
            : new WorkItemIntrinsic(WorkItemIntrinsic.Kind.LOCAL_ID, 0)
                .equals(WorkItemIntrinsic.of(made)));
  }

  /** How many inputs there are. */
  public int size() {
    return size;
  }

  public boolean hasNext() {
    return next < size;
  }

  /** A launch with the next inputs, and otherwise like {@code pattern}. */
  public Launch next(Launch pattern) {
    lastCount = next < singlesEnd ? 1 : Math.min(batch, size - next);
    NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>(pattern.arguments());
    int shift = 0;
    for (Input input : inputs) {
      int index = input.parameter().index();
      arguments.put(index, withValues(requireNonNull(arguments.get(index)), input, shift));
      shift += bitsOf(input.type(), layout);
    }
    next += lastCount;
    var items = new Size3(lastCount, 1, 1);
    GridSpec grid = batch == 1 ? pattern.grid() : new GridSpec(1, items, items, Size3.ZERO);
    return new Launch(
        pattern.name(), pattern.location(), pattern.kernel(), grid, arguments, List.of(), false);
  }

  /** Has the inputs of the last launch come again one by one, if it had several. */
  public boolean splitLast() {
    if (lastCount > 1) {
      singlesEnd = next;
      next -= lastCount;
    }
    return lastCount > 1;
  }

  private ArgumentSpec withValues(ArgumentSpec old, Input input, int shift) {
    byte[] bytes = old.toBytes();
    int stride = (int) layout.allocationSize(input.type());
    for (int item = 0; item < lastCount; item++) {
      int value = (((next + item) * STRIDE) >>> shift) & ((1 << bitsOf(input.type(), layout)) - 1);
      // IR does not say what a signalling NaN does, so it becomes a quiet one.
      int infinity = input.type().scalar().equals(IrType.BFLOAT) ? 0x7f80 : 0x7c00;
      boolean isNaN =
          input.type().scalar() instanceof IrType.FloatType && (value & 0x7fff) > infinity;
      EdgeValues.write(
          bytes,
          item * stride,
          (int) layout.storeSize(input.type()),
          BigInteger.valueOf(isNaN ? value | infinity >> 1 : value));
    }
    return new ArgumentSpec(old.kind(), old.type(), _ -> bytes.clone(), old.location());
  }
}
