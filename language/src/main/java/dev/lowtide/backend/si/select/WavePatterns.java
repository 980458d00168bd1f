package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.control.ExchangeNode;
import dev.lowtide.dag.nodes.control.MessageNode;
import dev.lowtide.dag.nodes.control.OfferNode;
import java.util.List;

/** What a wave does as a whole: it exchanges values between its lanes, and sends messages. */
final class WavePatterns {
  private WavePatterns() {}

  static void addTo(Patterns patterns) {
    // The lanes run together anyway, and the offer is in a register.
    patterns.add(OfferNode.class, _ -> true, (_, _) -> {});
    patterns.both(ExchangeNode.class, WavePatterns::exchange);
    patterns.add(MessageNode.class, _ -> true, WavePatterns::send);
  }

  private static Operand exchange(ExchangeNode node, Selection s) {
    Emitter out = s.out();
    return switch (node.attributes()) {
      case FIRST -> ofFirstLane(s.source(node.offer()), out);
      case LANE -> {
        Operand lane = ofFirstLane(s.source(node.selector()), out);
        Operand.Register result = out.variable(Bank.SCALAR, 1);
        out.add(Opcode.V_READLANE_B32, List.of(result), s.inVectorRegisters(node.offer()), lane);
        yield result;
      }
      case SWIZZLE -> {
        Operand.Register result = out.variable(Bank.VECTOR, 1);
        int pattern = (int) node.selector().longValue() & 0xffff;
        out.add(
            new MachineInstruction(
                Opcode.DS_SWIZZLE_B32,
                List.of(result),
                List.of(s.inVectorRegisters(node.offer())),
                pattern,
                false));
        yield result;
      }
      case BALLOT -> nonZeroLanes(node.offer(), s);
    };
  }

  /** A comparison leaves zeros for the inactive lanes. */
  static Operand.Register nonZeroLanes(Value dword, Selection s) {
    return s.vector().compare(Condition.NE, Operand.Immediate.of(0), s.source(dword));
  }

  private static Operand ofFirstLane(Operand dword, Emitter out) {
    if (!dword.isIn(Bank.VECTOR)) {
      return dword;
    }
    Operand.Register result = out.variable(Bank.SCALAR, 1);
    out.add(Opcode.V_READFIRSTLANE_B32, List.of(result), dword);
    return result;
  }

  /**
   * The receiver may read what the wave has stored. M0 has the dword, and then the LDS limit again.
   */
  private static void send(MessageNode node, Selection s) {
    Emitter out = s.out();
    Operand m0 = out.kernel().pinned(Variable.Kind.RESERVED, Bank.SCALAR, Operand.M0, 1);
    MessageNode.Content content = node.attributes();
    out.add(MachineInstruction.control(Opcode.S_WAITCNT, 0));
    out.add(MachineInstruction.copy(m0, ofFirstLane(s.source(node.dwords().getFirst()), out)));
    out.add(MachineInstruction.control(Opcode.S_NOP, 0));
    out.add(
        MachineInstruction.control(
            content.halts() ? Opcode.S_SENDMSGHALT : Opcode.S_SENDMSG, content.code()));
    out.add(MachineInstruction.copy(m0, Operand.Immediate.of(-1)));
  }
}
