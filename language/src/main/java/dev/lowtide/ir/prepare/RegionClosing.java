package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Region;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Leads each value that is used outside its arm or loop out through phis, level by level, and names
 * the blocks that all phis' inputs come from.
 *
 * <p>Whoever uses a value from an arm has run that arm, so the other arm's input is undef. Whoever
 * uses one from a loop has computed it in the last round.
 */
final class RegionClosing {
  /** A list of regions. */
  private static final class Scope {
    final @Nullable Scope parent;

    /** The block after the if or loop, and its predecessors. */
    final BasicBlock after;

    final List<BasicBlock> predecessors;
    final int ownInput;
    final List<Instruction> exports = new ArrayList<>();
    boolean isOpen = true;

    Scope(@Nullable Scope parent, BasicBlock after, List<BasicBlock> predecessors, int ownInput) {
      this.parent = parent;
      this.after = after;
      this.predecessors = predecessors;
      this.ownInput = ownInput;
    }
  }

  /** The outermost copy of a value so far. */
  private record Copy(Instruction value, Scope scope) {}

  private final Map<Instruction, Copy> copies = new HashMap<>();
  private final List<Scope> scopes = new ArrayList<>();

  private RegionClosing() {}

  static void close(List<Region<BasicBlock>> body) {
    var closing = new RegionClosing();
    closing.walk(body, new Scope(null, Region.last(body), List.of(), 0));
    for (Scope scope : closing.scopes) {
      scope.after.instructions().addAll(0, scope.exports);
    }
  }

  private void walk(List<Region<BasicBlock>> regions, Scope scope) {
    scopes.add(scope);
    for (int i = 0; i < regions.size(); i++) {
      switch (regions.get(i)) {
        case Region.Code(BasicBlock block) -> {
          for (Instruction instruction : block.instructions()) {
            if (!instruction.isPhi()) {
              instruction.operands().replaceAll(this::visible);
            }
            copies.put(instruction, new Copy(instruction, scope));
          }
        }
        case Region.If(List<Region<BasicBlock>> then, List<Region<BasicBlock>> otherwise) -> {
          BasicBlock after = ((Region.Code<BasicBlock>) regions.get(i + 1)).block();
          List<BasicBlock> ends = List.of(Region.last(then), Region.last(otherwise));
          walkInner(then, new Scope(scope, after, ends, 0), after);
          walkInner(otherwise, new Scope(scope, after, ends, 1), after);
        }
        case Region.Loop(List<Region<BasicBlock>> body) -> {
          BasicBlock after = ((Region.Code<BasicBlock>) regions.get(i + 1)).block();
          connect(((Region.Code<BasicBlock>) regions.get(i - 1)).block(), Region.first(body));
          walkInner(
              body, new Scope(scope, after, List.of(Region.last(body)), 0), Region.first(body));
        }
      }
    }
  }

  private void walkInner(List<Region<BasicBlock>> regions, Scope scope, BasicBlock successor) {
    walk(regions, scope);
    connect(Region.last(regions), successor);
    scope.isOpen = false;
  }

  /** Completes the next input of each phi of {@code to}. */
  private void connect(BasicBlock from, BasicBlock to) {
    for (Instruction phi : to.phis()) {
      int input = phi.blocks().size();
      phi.operands().set(input, visible(phi.operand(input)));
      phi.blocks().add(from);
    }
  }

  private IrValue visible(IrValue value) {
    if (!(value instanceof Instruction original)) {
      return value;
    }
    Copy copy = requireNonNull(copies.get(original));
    while (!copy.scope().isOpen) {
      Scope scope = copy.scope();
      Instruction phi =
          Instruction.of(new Operation.Phi(Flags.NONE), value.type(), original.location());
      for (BasicBlock predecessor : scope.predecessors) {
        boolean isOwn = phi.operands().size() == scope.ownInput;
        IrBuilder.addInput(
            phi, isOwn ? copy.value() : new Constant.Undef(value.type()), predecessor);
      }
      scope.exports.add(phi);
      copy = new Copy(phi, requireNonNull(scope.parent));
      copies.put(original, copy);
    }
    return copy.value();
  }
}
