package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Gives flat pointers a meaning on GPUs that have no flat instructions. Local and private memory
 * each get a window at the top of the flat addresses, and all below is global memory. An access
 * goes straight to the one space that its pointer can have come from; if there are several, it
 * looks at the address first.
 */
final class FlatPointers {
  private static final IrType FLAT = new IrType.PointerType(AddressSpace.FLAT);
  private static final int WINDOW_BYTES = 1 << 20;
  private static final int GLOBAL = 1 << AddressSpace.GLOBAL;

  private final DataLayout layout;
  private final IrType.IntType addressType;

  /** For each flat pointer, a bit for each address space that it may point into. */
  private final Map<Instruction, Integer> origins = new HashMap<>();

  private FlatPointers(DataLayout layout) {
    this.layout = layout;
    addressType = new IrType.IntType(layout.bits(FLAT));
  }

  /** Moves the allocas of address space 0 to private memory. */
  static void placeAllocas(IrFunction function) {
    Rewriter.expand(
        function,
        instruction ->
            instruction.operation() instanceof Operation.Alloca && instruction.type().equals(FLAT),
        (out, alloca) ->
            out.cast(
                Operation.CastOpcode.ADDRSPACECAST,
                out.emit(
                    alloca.operation(),
                    new IrType.PointerType(AddressSpace.PRIVATE),
                    alloca.operand(0)),
                FLAT));
  }

  static boolean resolve(IrFunction function, DataLayout layout) {
    if (!Rewriter.finds(function, FlatPointers::crossesWindow)) {
      return false;
    }
    var pass = new FlatPointers(layout);
    List<Instruction> all =
        function.blocks().stream().flatMap(block -> block.instructions().stream()).toList();
    pass.infer(all);
    Map<Instruction, Integer> accesses = new HashMap<>();
    for (Instruction instruction : all) {
      int index = pointerIndex(instruction);
      if (index >= 0 && instruction.operand(index).type().equals(FLAT)) {
        accesses.put(instruction, pass.spacesOf(instruction.operand(index)));
      }
    }
    return Rewriter.expand(
        function,
        instruction -> accesses.containsKey(instruction) || crossesWindow(instruction),
        (out, instruction) ->
            crossesWindow(instruction)
                ? out.lanewise(
                    instruction,
                    operands -> pass.cast(out, operands.getFirst(), instruction.type().scalar()))
                : pass.access(out, instruction, requireNonNull(accesses.get(instruction))));
  }

  /** Whether a flat pointer points into local or private memory. */
  static IrValue isIn(Rewriter out, IrValue flat, int space, DataLayout layout) {
    var pass = new FlatPointers(layout);
    return pass.isInWindow(out, pass.offsetIn(out, flat, space));
  }

  private IrValue isInWindow(Rewriter out, IrValue offset) {
    return out.compare(Operation.IntPredicate.ULT, offset, Constant.of(addressType, WINDOW_BYTES));
  }

  private static int space(IrType pointer) {
    return ((IrType.PointerType) pointer.scalar()).addressSpace();
  }

  private static boolean hasWindow(int space) {
    return space == AddressSpace.LOCAL || space == AddressSpace.PRIVATE;
  }

  private static boolean isCast(Instruction instruction) {
    return instruction.operation() instanceof Operation.Cast cast
        && cast.opcode() == Operation.CastOpcode.ADDRSPACECAST;
  }

  private static boolean crossesWindow(Instruction instruction) {
    if (!isCast(instruction)) {
      return false;
    }
    int from = space(instruction.operand(0).type());
    int to = space(instruction.type());
    return (from == AddressSpace.FLAT && hasWindow(to))
        || (to == AddressSpace.FLAT && hasWindow(from));
  }

  private static int pointerIndex(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.Load _, Operation.AtomicRmw _, Operation.CompareExchange _ -> 0;
      case Operation.Store _ -> 1;
      default -> -1;
    };
  }

  private static boolean isFlat(IrValue value) {
    return value.type().scalar().equals(FLAT);
  }

  /**
   * A pointer that was loaded, or made from an integer, may be from any space that the kernel casts
   * from.
   */
  private void infer(List<Instruction> all) {
    int any = GLOBAL;
    for (Instruction instruction : all) {
      any |=
          crossesWindow(instruction) && isFlat(instruction)
              ? 1 << space(instruction.operand(0).type())
              : 0;
    }
    Map<IrValue, List<Instruction>> derived = new HashMap<>();
    Deque<Instruction> changed = new ArrayDeque<>();
    for (Instruction instruction : all.stream().filter(FlatPointers::isFlat).toList()) {
      int spaces = 0;
      if (isCast(instruction)) {
        spaces = crossesWindow(instruction) ? 1 << space(instruction.operand(0).type()) : GLOBAL;
      } else if (pointerIndex(instruction) >= 0
          || instruction.operands().stream().noneMatch(FlatPointers::isFlat)) {
        spaces = any;
      } else {
        for (IrValue operand :
            instruction.operands().stream().filter(FlatPointers::isFlat).toList()) {
          spaces |= spacesOf(operand);
          derived.computeIfAbsent(operand, _ -> new ArrayList<>()).add(instruction);
        }
      }
      origins.put(instruction, spaces);
      changed.add(instruction);
    }
    while (!changed.isEmpty()) {
      Instruction source = changed.pop();
      for (Instruction user : derived.getOrDefault(source, List.of())) {
        if ((spacesOf(source) & ~spacesOf(user)) != 0) {
          origins.put(user, spacesOf(user) | spacesOf(source));
          changed.add(user);
        }
      }
    }
  }

  private int spacesOf(IrValue pointer) {
    return switch (pointer) {
      case Instruction instruction -> origins.getOrDefault(instruction, 0);
      case Constant.Zero _, Constant.Undef _, Constant.Poison _ -> 0;
      default -> GLOBAL;
    };
  }

  private Constant window(int space) {
    return Constant.of(addressType, (space == AddressSpace.LOCAL ? -2L : -1L) * WINDOW_BYTES);
  }

  /** Address 0 is valid in local and private memory, so the null pointer is -1 there. */
  private IrValue cast(Rewriter out, IrValue pointer, IrType type) {
    boolean enters = type.equals(FLAT);
    var integer = new IrType.IntType(layout.bits(pointer.type()));
    IrValue address = out.cast(Operation.CastOpcode.PTRTOINT, pointer, integer);
    IrValue moved =
        enters
            ? out.binary(
                Operation.IntOpcode.ADD,
                out.resize(true, address, addressType),
                window(space(pointer.type())))
            : offsetIn(out, pointer, space(type));
    IrValue isNull =
        out.compare(Operation.IntPredicate.EQ, address, Constant.of(integer, enters ? -1 : 0));
    return out.cast(
        Operation.CastOpcode.INTTOPTR,
        out.select(isNull, Constant.of(addressType, enters ? 0 : -1), moved),
        type);
  }

  private IrValue offsetIn(Rewriter out, IrValue flat, int space) {
    return out.binary(
        Operation.IntOpcode.SUB,
        out.cast(Operation.CastOpcode.PTRTOINT, flat, addressType),
        window(space));
  }

  private IrValue access(Rewriter out, Instruction access, int spaces) {
    if ((spaces & ~GLOBAL) == 0) {
      return out.add(access.copy());
    }
    int space = Integer.numberOfTrailingZeros(spaces & ~GLOBAL);
    int others = spaces & ~(1 << space);
    int index = pointerIndex(access);
    IrValue offset = offsetIn(out, access.operand(index), space);
    Supplier<IrValue> inWindow =
        () -> {
          Instruction direct = access.copy();
          direct
              .operands()
              .set(
                  index,
                  out.cast(Operation.CastOpcode.INTTOPTR, offset, new IrType.PointerType(space)));
          return out.add(direct);
        };
    return others == 0
        ? inWindow.get()
        : out.choose(isInWindow(out, offset), inWindow, () -> access(out, access, others));
  }
}
