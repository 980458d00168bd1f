package dev.lowtide.check.inputs;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What a kernel does with its parameters, as far as that helps to choose values for them. */
public final class ParameterUse {
  private final Map<Parameter, IrType> elements = new HashMap<>();
  private final Set<Parameter> steering = new HashSet<>();

  /**
   * What flows into a value without being its operand: arguments, and what is stored in an alloca.
   */
  private final Map<IrValue, List<IrValue>> sources = new HashMap<>();

  private final List<IrValue> conditions = new ArrayList<>();
  private final Set<Parameter> guarding;
  private final Set<WorkItemIntrinsic> queries = new HashSet<>();

  private final List<IrValue> sharedWrites = new ArrayList<>();
  private final List<IrValue> bufferOffsets = new ArrayList<>();
  private final Set<Parameter> byteOffsets;

  public ParameterUse(IrFunction kernel) {
    List<Instruction> accesses = new ArrayList<>();
    List<IrValue> steerers = new ArrayList<>();
    for (IrFunction function : Reach.functions(kernel)) {
      Reach.instructions(function).forEach(instruction -> note(instruction, accesses, steerers));
      steerers.addAll(loopConditions(function));
    }
    // A type that is read says more about the first values than one that is written.
    accesses.sort(Comparator.comparing(access -> access.operation() instanceof Operation.Store));
    for (Instruction access : accesses) {
      boolean stores = access.operation() instanceof Operation.Store;
      IrType type = stores ? access.operand(0).type() : access.type();
      if (!(type.scalar() instanceof IrType.PointerType)) {
        origins(
                List.of(access.operand(stores ? 1 : 0)),
                value -> value.type().scalar() instanceof IrType.PointerType)
            .forEach(parameter -> elements.putIfAbsent(parameter, type));
      }
    }
    steering.addAll(origins(steerers, _ -> true));
    guarding = origins(conditions, _ -> true);
    byteOffsets = origins(bufferOffsets, ParameterUse::keepsUnit);
  }

  /** The type that is read or written through a pointer. */
  public IrType element(Parameter pointer) {
    return elements.getOrDefault(pointer, IrType.I32);
  }

  /**
   * A load of that type from a buffer that stands in for the pointer, as text. A buffer is
   * generated with the type that is first read from it, and a byte that is loaded as i1 must be 0
   * or 1.
   */
  String sample(Parameter pointer, String buffer) {
    return "%%sample.of.%d = load %s, ptr addrspace(1) %s, align 1 "
        .formatted(pointer.index(), element(pointer), buffer);
  }

  /** Whether the value, or what it points to, decides an address or the length of a loop. */
  boolean steers(Parameter parameter) {
    return steering.contains(parameter);
  }

  /** Whether the value, or what it points to, decides a branch or is subject to an assumption. */
  boolean guards(Parameter parameter) {
    return guarding.contains(parameter);
  }

  /**
   * Whether the value, or what it points to, is an offset in bytes of a wider access to a buffer.
   */
  boolean isByteOffset(Parameter parameter) {
    return byteOffsets.contains(parameter);
  }

  private static boolean keepsUnit(IrValue value) {
    return !(value instanceof Instruction step)
        || switch (step.operation()) {
          case Operation.IntBinary binary -> binary.opcode() == Operation.IntOpcode.ADD;
          case Operation.Load _, Operation.GetElementPtr _, Operation.Phi _ -> true;
          default -> false;
        };
  }

  /** What flows into a value without being its operand. */
  List<IrValue> sourcesOf(IrValue value) {
    return sources.getOrDefault(value, List.of());
  }

  /** Whether anything is written that another work-item could see. */
  boolean writesSharedMemory() {
    return !sharedWrites.isEmpty();
  }

  /** The types of the pointers through which it is written. */
  List<IrType> writtenSpaces() {
    return sharedWrites.stream().map(IrValue::type).distinct().toList();
  }

  /** Whether values in the buffers decide where such a write goes. */
  boolean scatters() {
    List<IrValue> indices = new ArrayList<>();
    for (IrValue address : sharedWrites) {
      for (IrValue rest = address;
          rest instanceof Instruction step && step.operation() instanceof Operation.GetElementPtr;
          rest = step.operand(0)) {
        indices.addAll(step.operands().subList(1, step.operands().size()));
      }
    }
    return origins(indices, _ -> true).stream()
        .anyMatch(origin -> origin.type() instanceof IrType.PointerType);
  }

  /** How many dimensions have an id that the kernel reads; 0 if it reads none. */
  public int dimensions() {
    return queries.stream()
        .filter(
            query ->
                query.kind() == WorkItemIntrinsic.Kind.LOCAL_ID
                    || query.kind() == WorkItemIntrinsic.Kind.GROUP_ID)
        .mapToInt(query -> query.dimension() + 1)
        .max()
        .orElse(0);
  }

  /** Whether work-items can tell that they are in different groups, or in the same one. */
  boolean reads(WorkItemIntrinsic.Kind id, int dimension) {
    return queries.contains(new WorkItemIntrinsic(id, dimension));
  }

  private void note(Instruction instruction, List<Instruction> accesses, List<IrValue> steerers) {
    List<IrValue> operands = instruction.operands();
    BufferAccess buffer = BufferAccess.of(instruction);
    if (buffer != null) {
      steerers.addAll(operands.subList(buffer.descriptor() + 1, operands.size()));
      if (!buffer.type().equals(IrType.I8)) {
        bufferOffsets.addAll(operands.subList(buffer.offset(), operands.size()));
      }
    }
    IrValue written =
        switch (instruction.operation()) {
          case Operation.Store _ -> operands.get(1);
          case Operation.AtomicRmw _, Operation.CompareExchange _ -> operands.getFirst();
          case Operation.Call call when call.intrinsic().startsWith("llvm.mem") ->
              operands.getFirst();
          case Operation.Call _ when buffer != null && buffer.writes() ->
              operands.get(buffer.descriptor());
          default -> null;
        };
    if (written != null && !written.type().equals(new IrType.PointerType(AddressSpace.PRIVATE))) {
      sharedWrites.add(written);
    }
    switch (instruction.operation()) {
      case Operation.Load _, Operation.AtomicRmw _ -> accesses.add(instruction);
      case Operation.Store _ -> {
        accesses.add(instruction);
        if (operands.get(1) instanceof Instruction slot
            && slot.operation() instanceof Operation.Alloca) {
          flows(operands.get(0), slot);
        }
      }
      case Operation.Branch _, Operation.Switch _ -> conditions.add(operands.getFirst());
      case Operation.GetElementPtr _ -> steerers.addAll(operands.subList(1, operands.size()));
      case Operation.ExtractElement _, Operation.InsertElement _ ->
          steerers.add(operands.getLast());
      case Operation.Call call -> {
        Optional.ofNullable(WorkItemIntrinsic.of(instruction)).ifPresent(queries::add);
        if (call.intrinsic().startsWith("llvm.mem")) {
          steerers.add(operands.get(2));
        } else if (call.intrinsic().equals("llvm.assume")) {
          conditions.add(operands.getFirst());
        } else if (!call.callee().isDeclaration()) {
          call.callee()
              .parameters()
              .forEach(parameter -> flows(operands.get(parameter.index()), parameter));
        }
      }
      default -> {}
    }
  }

  private void flows(IrValue from, IrValue to) {
    sources.computeIfAbsent(to, _ -> new ArrayList<>()).add(from);
  }

  /** The conditions of the branches at either end of an edge that goes back in the text. */
  private static List<IrValue> loopConditions(IrFunction function) {
    List<IrValue> conditions = new ArrayList<>();
    Set<BasicBlock> seen = new HashSet<>();
    for (BasicBlock block :
        function.unsupported() == null ? function.blocks() : List.<BasicBlock>of()) {
      seen.add(block);
      for (BasicBlock header : block.successors()) {
        if (seen.contains(header)) {
          conditions.addAll(
              (block.successors().size() > 1 ? block : header).terminator().operands());
        }
      }
    }
    return conditions;
  }

  /**
   * The parameters that some values are computed from, by way of the values that pass the filter.
   */
  private Set<Parameter> origins(List<IrValue> values, Predicate<IrValue> filter) {
    Set<Parameter> found = new HashSet<>();
    Set<IrValue> seen = new HashSet<>();
    Deque<IrValue> pending = new ArrayDeque<>(values);
    while (!pending.isEmpty()) {
      IrValue value = pending.pop();
      if (!(value instanceof Constant) && filter.test(value) && seen.add(value)) {
        pending.addAll(sources.getOrDefault(value, List.of()));
        if (value instanceof Instruction instruction) {
          pending.addAll(instruction.operands());
        } else if (value instanceof Parameter parameter) {
          found.add(parameter);
        }
      }
    }
    return found;
  }
}
