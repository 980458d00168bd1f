package dev.lowtide.ir.prepare;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.stream.Stream;

/**
 * Gives a cycle a new header, which dispatches to its targets. Edges into the targets go to the
 * header instead, whose phis carry the target's number and the inputs of the target's phis. Only
 * one target is meant at a time, so they share those carriers.
 */
final class Dispatcher {
  /** The carrier of a target's phi, by its type and by how many of that type come before it. */
  private record Slot(IrType type, int number) {}

  private record Successor(Constant number, Map<Slot, Instruction> phis) {}

  private final BasicBlock header = new BasicBlock("dispatch");
  private final IrBuilder out;
  private final Instruction selector;
  private final SequencedMap<BasicBlock, Successor> targets = new LinkedHashMap<>();
  private final Map<Slot, Instruction> carriers = new LinkedHashMap<>();

  private Dispatcher(SourceLocation location) {
    out = new IrBuilder(header, location);
    selector = out.add(out.createPhi(IrType.I32));
  }

  /**
   * Reroutes the edges from {@code sources} to {@code targets}, and returns the new blocks, the
   * header first.
   */
  static List<BasicBlock> insert(SequencedSet<BasicBlock> targets, List<BasicBlock> sources) {
    var dispatcher = new Dispatcher(targets.getFirst().terminator().location());
    targets.forEach(dispatcher::addTarget);
    sources.forEach(dispatcher::reroute);
    return dispatcher.dispatch();
  }

  private void addTarget(BasicBlock block) {
    Map<Slot, Instruction> phis = new LinkedHashMap<>();
    Map<IrType, Integer> counts = new HashMap<>();
    for (Instruction phi : block.phis()) {
      var slot = new Slot(phi.type(), counts.merge(phi.type(), 1, Integer::sum));
      phis.put(slot, phi);
      IrBuilder.addInput(
          phi, carriers.computeIfAbsent(slot, _ -> out.add(out.createPhi(phi.type()))), header);
    }
    targets.put(block, new Successor(Constant.of(IrType.I32, targets.size()), phis));
  }

  private void reroute(BasicBlock source) {
    List<Successor> chosen =
        source.successors().stream().map(targets::get).filter(Objects::nonNull).toList();
    if (chosen.isEmpty()) {
      return;
    }
    Instruction terminator = source.instructions().removeLast();
    out.moveTo(source);
    out.locateAt(terminator);
    IrBuilder.addInput(
        selector,
        choose(terminator, chosen.stream().<IrValue>map(Successor::number).toList()),
        source);
    carriers.forEach(
        (slot, carrier) -> {
          List<IrValue> inputs =
              chosen.stream()
                  .map(target -> target.phis().get(slot))
                  .filter(Objects::nonNull)
                  .map(phi -> IrBuilder.removeInput(phi, source))
                  .toList();
          IrBuilder.addInput(
              carrier,
              inputs.isEmpty() ? new Constant.Undef(slot.type()) : choose(terminator, inputs),
              source);
        });
    if (chosen.size() == terminator.blocks().size()) {
      out.jump(header);
    } else {
      out.add(terminator).blocks().replaceAll(block -> targets.containsKey(block) ? header : block);
    }
  }

  /** The one value, or of two the one for the edge that {@code branch} takes. */
  private IrValue choose(Instruction branch, List<IrValue> values) {
    return values.getFirst().equals(values.getLast())
        ? values.getFirst()
        : out.select(branch.operand(0), values.getFirst(), values.getLast());
  }

  private List<BasicBlock> dispatch() {
    out.moveTo(header);
    Instruction choice = out.emit(new Operation.Switch(), IrType.VOID, selector);
    choice.blocks().add(targets.pollLastEntry().getKey());
    targets.forEach(
        (block, target) -> {
          choice.operands().add(target.number());
          choice.blocks().add(block);
        });
    return Stream.concat(Stream.of(header), Switches.lower(header).stream()).toList();
  }
}
