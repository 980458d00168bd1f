package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BiConsumer;

/**
 * Carries values along the edges into a block. Each phi has a variable that its predecessors write
 * and that the block copies at once, so the writes cannot disturb a value that is still in use. The
 * allocator removes the copies where it can.
 */
final class Phis {
  private final Selection selection;
  private final Emitter out;

  private final SequencedMap<MergeNode, Operand.Register> carriers = new LinkedHashMap<>();

  Phis(Selection selection, Block block) {
    this.selection = selection;
    this.out = selection.out();

    block
        .phis()
        .forEach(
            phi -> {
              boolean scalar = selection.isScalar(phi) || phi.type() == ValueType.I1;
              carriers.put(
                  phi,
                  out.variable(scalar ? Bank.SCALAR : Bank.VECTOR, Selection.size(phi.result())));
            });
  }

  /** What {@code action} emits is put down to its phi, and not to the branch nearby. */
  private void forEach(BiConsumer<MergeNode, Operand.Register> action) {
    carriers.forEach((phi, carrier) -> out.emitFor(phi, () -> action.accept(phi, carrier)));
  }

  /** Whether anything has to happen on the edge from a predecessor. */
  boolean needsEdge(Block from) {
    return carriers.keySet().stream().anyMatch(phi -> !phi.inputFrom(from).isUndefined());
  }

  /** Writes the inputs from a predecessor, for lanes that all come that way or will write again. */
  void write(Block from) {
    forEach((phi, carrier) -> out.copy(carrier, selection.dwords(phi.inputFrom(from))));
  }

  /**
   * Writes the inputs once all lanes have left a loop together. One that was also written for the
   * next trip is taken from there, so that the loop needs only one register for it.
   */
  void writeAfterLoop(Block latch, Phis carried) {
    Map<Value, Operand.Register> written = new HashMap<>();
    carried.carriers.forEach((phi, carrier) -> written.put(phi.inputFrom(latch), carrier));
    forEach(
        (phi, carrier) -> {
          Value input = phi.inputFrom(latch);
          Operand.Register copy = written.get(input);
          out.copy(
              carrier,
              copy != null && copy.bank() == carrier.bank() && !input.isUndefined()
                  ? Emitter.dwords(copy)
                  : selection.dwords(input));
        });
  }

  /** Gives the lane masks something that {@link #writeActive} can merge into. */
  void clearMasks() {
    forEach(
        (phi, carrier) -> {
          if (phi.type() == ValueType.I1) {
            out.copy(carrier, Emitter.dwords(new Operand.Immediate(0, 2)));
          }
        });
  }

  /** As {@link #writeActive}, where the other lanes' inputs are already written from a block. */
  void writeActive(Block from, Block others) {
    forEach(
        (phi, carrier) -> {
          Value input = phi.inputFrom(from);
          Value rest = phi.inputFrom(others);
          if (phi.type() == ValueType.I1 && rest.isConstant() && !input.isUndefined()) {
            Opcode merge = rest.is(0) ? Opcode.S_AND_B64 : Opcode.S_ORN2_B64;
            out.scalar(merge, List.of(carrier), selection.source(input), out.kernel().exec());
          } else {
            writeActive(phi, carrier, input);
          }
        });
  }

  /**
   * Writes the inputs for the active lanes only. A VGPR does that by itself, but a mask must be
   * merged.
   */
  void writeActive(Block from) {
    forEach((phi, carrier) -> writeActive(phi, carrier, phi.inputFrom(from)));
  }

  private void writeActive(MergeNode phi, Operand.Register carrier, Value input) {
    if (phi.type() != ValueType.I1) {
      out.copy(carrier, selection.dwords(input));
    } else if (input.isConstant()) {
      out.scalar(
          input.is(0) ? Opcode.S_ANDN2_B64 : Opcode.S_OR_B64,
          List.of(carrier),
          carrier,
          out.kernel().exec());
    } else if (!input.isUndefined()) {
      Operand active = out.scalar(Opcode.S_AND_B64, selection.source(input), out.kernel().exec());
      out.scalar(
          Opcode.S_OR_B64,
          List.of(carrier),
          out.scalar(Opcode.S_ANDN2_B64, carrier, out.kernel().exec()),
          active);
    }
  }

  /** Defines the phis, at the start of their block. */
  void read() {
    forEach(
        (phi, carrier) ->
            selection.define(phi.result(), out.copied(Emitter.dwords(carrier), carrier.bank())));
  }
}
