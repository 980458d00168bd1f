package dev.lowtide.check.inputs;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Printf;
import dev.lowtide.ir.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Builds a kernel that calls a plain function. Argument 0 is a buffer for the result, and the
 * function's own follow. A value comes from a buffer, so that it lies in a vector register. Last
 * comes a buffer for each pointer to local memory. All of it has the function's place in the input.
 */
final class WrapperKernel {
  private static final IrType BUFFER = new IrType.PointerType(AddressSpace.GLOBAL);
  private static final MemoryAccess ALIGNED = MemoryAccess.plain(0);
  private static final Constant ZERO = Constant.of(IrType.I32, 0);
  private static final Constant ONE = Constant.of(IrType.I32, 1);

  /** How much memory stands behind a private pointer of unknown type. */
  private static final IrType PRIVATE_OBJECT = new IrType.ArrayType(IrType.I32, 64);

  /** How much of the local memory behind a pointer is filled before the call, and kept after it. */
  private static final int WATCHED_LOCAL_BYTES = 256;

  /** Memory that the function is given, and the buffer that it is filled from and kept in. */
  private record Mirror(IrValue inner, IrValue outer, IrType type) {}

  private final IrFunction function;
  private final IrFunction barrier;
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<BasicBlock> blocks = new ArrayList<>();
  private final List<Mirror> privates = new ArrayList<>();
  private final List<Mirror> locals = new ArrayList<>();
  private final IrBuilder out;
  private final IrValue id;

  WrapperKernel(IrFunction function, IrFunction workItemId, IrFunction barrier) {
    this.function = function;
    this.barrier = barrier;
    out = new IrBuilder(block("entry"), function.location());
    // Several work-items would race for the memory that the function is given.
    boolean sharesMemory =
        Reach.functions(function).stream()
            .flatMap(Reach::instructions)
            .flatMap(instruction -> instruction.operands().stream())
            .anyMatch(operand -> operand.type().scalar() instanceof IrType.PointerType);
    boolean readsIds = new ParameterUse(function).dimensions() > 0;
    id = sharesMemory && !readsIds ? ZERO : call(workItemId);
  }

  IrFunction build() {
    Parameter results = parameter(BUFFER, "results");
    List<IrValue> arguments =
        Printf.ownParameters(function).stream().map(this::argument).collect(Collectors.toList());
    for (Parameter own : function.parameters()) {
      if (own.type().equals(new IrType.PointerType(AddressSpace.LOCAL))) {
        locals.add(
            new Mirror(
                arguments.get(own.index()),
                parameter(BUFFER, "argument" + own.index()),
                IrType.I32));
      }
    }
    if (!locals.isEmpty()) {
      copyLocalMemory("fill", true);
      call(barrier);
    }
    if (Printf.isUsedBy(function)) {
      arguments.add(parameter(BUFFER, Printf.BUFFER));
    }
    IrValue result = call(function, arguments.toArray(IrValue[]::new));
    if (!result.type().equals(IrType.VOID)) {
      out.store(result, element(results, result.type(), id), ALIGNED);
    }
    privates.forEach(slot -> copy(slot.type(), slot.inner(), slot.outer()));
    if (!locals.isEmpty()) {
      call(barrier);
      copyLocalMemory("keep", false);
    }
    out.emit(new Operation.Return(), IrType.VOID);
    return finish();
  }

  private IrFunction finish() {
    var kernel =
        new IrFunction(
            Wrappers.kernelOf(function),
            "amdgpu_kernel",
            IrType.VOID,
            parameters,
            function.location());
    kernel.attributes().putAll(function.attributes());
    kernel
        .attributes()
        .keySet()
        .removeIf(
            key -> !key.startsWith("denormal-fp-math") && !key.startsWith("amdgpu-32bit-address"));
    kernel.blocks().addAll(blocks);
    return kernel;
  }

  /** Adds the kernel's parameter for one of the function's, and gives the value to pass. */
  private IrValue argument(Parameter own) {
    String name = "argument" + own.index();
    if (!(own.type() instanceof IrType.PointerType pointer)
        || pointer.addressSpace() == AddressSpace.REGION) {
      return out.load(own.type(), element(parameter(BUFFER, name), own.type(), id), ALIGNED);
    }
    return switch (pointer.addressSpace()) {
      case AddressSpace.FLAT ->
          out.cast(Operation.CastOpcode.ADDRSPACECAST, parameter(BUFFER, name), pointer);
      case AddressSpace.PRIVATE -> {
        IrType type = Objects.requireNonNullElse(own.attributes().pointee(), PRIVATE_OBJECT);
        IrValue slot = out.emit(new Operation.Alloca(type, 64), pointer, ONE);
        IrValue share = element(parameter(BUFFER, name), type, id);
        copy(type, share, slot);
        privates.add(new Mirror(slot, share, type));
        yield slot;
      }
      default -> parameter(pointer, name + ".value");
    };
  }

  /**
   * A caller could have written local memory, and could read it. Work-item 0 does both, in a loop,
   * since llc runs out of R600's registers if all the dwords are loaded at once.
   */
  private void copyLocalMemory(String name, boolean isInward) {
    BasicBlock start = out.block();
    BasicBlock body = block(name);
    BasicBlock end = block(name + ".end");
    out.branch(out.compare(Operation.IntPredicate.EQ, id, ZERO), body, end);
    out.moveTo(body);
    Instruction index = out.add(out.createPhi(IrType.I32));
    for (Mirror local : locals) {
      IrValue outer = element(local.outer(), local.type(), index);
      IrValue inner = element(local.inner(), local.type(), index);
      copy(local.type(), isInward ? outer : inner, isInward ? inner : outer);
    }
    IrValue next = out.binary(Operation.IntOpcode.ADD, index, ONE);
    IrBuilder.addInput(index, ZERO, start);
    IrBuilder.addInput(index, next, body);
    int bytes = Math.min(WATCHED_LOCAL_BYTES, LaunchGenerator.LOCAL_BYTES / locals.size());
    Constant dwords = Constant.of(IrType.I32, bytes / 16 * 4L);
    out.branch(out.compare(Operation.IntPredicate.ULT, next, dwords), body, end);
    out.moveTo(end);
  }

  private void copy(IrType type, IrValue from, IrValue to) {
    out.store(out.load(type, from, ALIGNED), to, ALIGNED);
  }

  private IrValue element(IrValue pointer, IrType type, IrValue index) {
    return out.emit(new Operation.GetElementPtr(type, Flags.NONE), pointer.type(), pointer, index);
  }

  private IrValue call(IrFunction callee, IrValue... arguments) {
    return out.emit(new Operation.Call(callee), callee.returnType(), arguments);
  }

  private Parameter parameter(IrType type, String name) {
    parameters.add(new Parameter(parameters.size(), type, name, Parameter.Attributes.NONE));
    return parameters.getLast();
  }

  private BasicBlock block(String name) {
    blocks.add(new BasicBlock(name));
    return blocks.getLast();
  }
}
