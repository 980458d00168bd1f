package dev.lowtide.ir.prepare;

import dev.lowtide.base.Region;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Advances an address by one addition a trip, where a loop would compute it anew from its counter.
 * This needs the IR's promises that an index does not wrap, which the DAG does not keep.
 */
final class StrengthReduction {
  /** Each such address takes registers for the whole loop. */
  private static final int MOST_PER_LOOP = 4;

  /** A load or a store that runs on every trip. */
  private record Use(BasicBlock block, Instruction access, Inductions.Address address) {
    int operand() {
      return access.operands().size() - 1;
    }
  }

  private final DataLayout layout;
  private final List<BasicBlock> blocks;
  private final Map<IrValue, Integer> useCounts = new HashMap<>();
  private boolean hasChanged;

  private StrengthReduction(List<BasicBlock> blocks, DataLayout layout) {
    this.blocks = blocks;
    this.layout = layout;
  }

  static void run(PreparedFunction prepared, DataLayout layout) {
    var pass = new StrengthReduction(prepared.function().blocks(), layout);
    pass.visit(prepared.body());
    if (pass.hasChanged) {
      DeadCode.sweep(pass.blocks);
    }
  }

  /** Reduces the innermost loops, and tells whether the regions have any loop. */
  private boolean visit(List<Region<BasicBlock>> regions) {
    boolean hasLoop = false;
    for (int index = 0; index < regions.size(); index++) {
      if (regions.get(index) instanceof Region.If(var then, var otherwise)) {
        hasLoop |= visit(then);
        hasLoop |= visit(otherwise);
      } else if (regions.get(index) instanceof Region.Loop(var body)) {
        hasLoop = true;
        if (!visit(body)) {
          reduce(Region.last(regions.subList(0, index)), body);
        }
      }
    }
    return hasLoop;
  }

  private void reduce(BasicBlock before, List<Region<BasicBlock>> body) {
    Set<Instruction> inside = new HashSet<>();
    Region.map(body, block -> inside.addAll(block.instructions()));
    var inductions = new Inductions(inside, Region.first(body).phis(), layout);
    // Addresses that differ only by a constant or in their base advance together.
    Map<LinearForm, List<Use>> groups = new LinkedHashMap<>();
    Region.walk(
        body,
        block -> {
          for (Instruction access : block.instructions()) {
            Inductions.Address address =
                isInBuffer(access) ? inductions.address(access.operands().getLast()) : null;
            if (address != null && isPlain(address.base())) {
              LinearForm offset = address.offset();
              groups
                  .computeIfAbsent(
                      offset.plus(LinearForm.of(-offset.constant())), _ -> new ArrayList<>())
                  .add(new Use(block, access, address));
            }
          }
        },
        (_, _, _) -> {});
    groups.values().stream()
        .filter(uses -> pays(uses, inductions))
        .limit(MOST_PER_LOOP)
        .toList()
        .forEach(uses -> advance(uses, before, body));
  }

  /** Local and private accesses have offsets that need a base whose sign is known. */
  private static boolean isInBuffer(Instruction access) {
    return (access.operation() instanceof Operation.Load
            || access.operation() instanceof Operation.Store)
        && access.operands().getLast().type() instanceof IrType.PointerType pointer
        && (pointer.addressSpace() == AddressSpace.GLOBAL
            || pointer.addressSpace() == AddressSpace.CONSTANT);
  }

  /** The back ends must see where a pointer to a table or to the launch's data comes from. */
  private static boolean isPlain(IrValue base) {
    IrValue root = base;
    while (root instanceof Instruction step
        && (step.operation() instanceof Operation.GetElementPtr
            || step.operation() instanceof Operation.Cast)) {
      root = step.operand(0);
    }
    return root instanceof Parameter parameter
        ? parameter.attributes().pointee() == null
        : root instanceof Instruction other && !(other.operation() instanceof Operation.Call);
  }

  private static boolean haveOneBase(List<Use> uses) {
    return uses.stream().map(use -> use.address.base()).distinct().count() == 1;
  }

  /** Whether the instructions that only these addresses need cost more than one wide addition. */
  private boolean pays(List<Use> uses, Inductions inductions) {
    if (useCounts.isEmpty()) {
      blocks.forEach(
          block ->
              block
                  .instructions()
                  .forEach(
                      user -> user.operands().forEach(x -> useCounts.merge(x, 1, Integer::sum))));
    }
    Map<IrValue, Integer> lost = new HashMap<>();
    List<IrValue> released = new ArrayList<>();
    uses.forEach(use -> released.add(use.access.operand(use.operand())));
    int saved = haveOneBase(uses) ? 1 : 0;
    while (!released.isEmpty()) {
      if (released.removeLast() instanceof Instruction value
          && inductions.changes(value)
          && !value.isPhi()
          && lost.merge(value, 1, Integer::sum).equals(useCounts.get(value))) {
        saved += cost(value, inductions);
        released.addAll(value.operands());
      }
    }
    return saved > 2;
  }

  /** Roughly, in instructions. */
  private int cost(Instruction value, Inductions inductions) {
    int dwords = Math.ceilDiv(layout.bits(value.type()), Integer.SIZE);
    return switch (value.operation()) {
      case Operation.GetElementPtr element ->
          inductions.changes(value.operands().getLast())
                  && layout.allocationSize(element.sourceType()) > 1
              ? 1
              : 0;
      case Operation.IntBinary binary ->
          binary.opcode() == Operation.IntOpcode.MUL ? 2 * dwords - 1 : dwords;
      default -> 1;
    };
  }

  /** With several bases only the offset advances, and each access adds its own base to it. */
  private void advance(List<Use> uses, BasicBlock before, List<Region<BasicBlock>> body) {
    hasChanged = true;
    Use first = uses.getFirst();
    IrValue base = first.address.base();
    var type = new IrType.IntType(layout.bits(base.type()));
    long least =
        uses.stream().mapToLong(use -> use.address.offset().constant()).min().orElseThrow();
    LinearForm offset =
        first.address.offset().plus(LinearForm.of(least - first.address.offset().constant()));
    boolean isPointer = haveOneBase(uses);

    var out = new IrBuilder(new BasicBlock(""), first.access.location());
    out.locateAt(first.access);
    IrValue start = offset.emit(out, type, Inductions::startOf);
    IrValue gain = offset.changingPart().emit(out, type, Inductions::gainOf);
    Instruction phi = out.createPhi(isPointer ? base.type() : type);
    IrBuilder.addInput(phi, isPointer ? out.offset(base, start) : start, before);
    insert(out, before, endOf(before));

    BasicBlock latch = Region.last(body);
    IrBuilder.addInput(
        phi,
        isPointer ? out.offset(phi, gain) : out.binary(Operation.IntOpcode.ADD, phi, gain),
        latch);
    insert(out, latch, endOf(latch));
    Region.first(body).instructions().addFirst(phi);

    for (Use use : uses) {
      out.locateAt(use.access);
      IrValue pointer = isPointer ? phi : out.offset(use.address.base(), phi);
      long rest = use.address.offset().constant() - least;
      use.access.operands().set(use.operand(), out.offset(pointer, Constant.of(type, rest)));
      insert(out, use.block, use.block.instructions().indexOf(use.access));
    }
  }

  private static int endOf(BasicBlock block) {
    return block.instructions().size() - (Barriers.endsWithBarrier(block) ? 2 : 1);
  }

  /** Moves what has been built into a block. */
  private static void insert(IrBuilder out, BasicBlock block, int index) {
    block.instructions().addAll(index, out.block().instructions());
    out.block().instructions().clear();
  }
}
