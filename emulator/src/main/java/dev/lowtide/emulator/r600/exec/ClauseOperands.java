package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.engine.IndexedMove;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluSource;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.disasm.R600Text;
import java.util.List;
import java.util.Map;

/** What the operands of one ALU clause stand for, from group to group. */
final class ClauseOperands {

  final LdsQueues queues;

  private final MicrocodeBuilder builder;
  private final Registers registers;
  private final ControlFlow.Alu clause;

  /** The rows that hold the last group's results, by slot. */
  private Map<Integer, Expression> forwarded = Map.of();

  private boolean hasIndex;

  ClauseOperands(MicrocodeBuilder builder, Registers registers, ControlFlow.Alu clause) {
    this.builder = builder;
    this.registers = registers;
    this.clause = clause;
    queues = new LdsQueues(registers);
  }

  /** Moves on to the next group. */
  void finish(AluGroup group, Map<Integer, Expression> results, boolean setsIndex) {
    forwarded = results;
    hasIndex |= setsIndex;
    queues.finish(group);
  }

  /** The truth value of the lanes that an instruction's predicate lets through. */
  Expression enabled(AluInstruction instruction) {
    return switch (instruction.common().predicateSelect()) {
      case 0 -> Expression.TRUE;
      case 2 -> registers.predicate().eq(0);
      case 3 -> registers.predicate().ne(0);
      default -> throw Refusal.illegal("predicate selector 1 is reserved");
    };
  }

  Expression read(
      AluSource source, AluInstruction instruction, AluGroup group, Expression enabled, Site site) {
    Expression value;
    if (!source.isRelative()) {
      value = plain(source, group);
    } else if (source.isGpr()) {
      value = builder.temporary();
      builder.anything(
          List.of(enabled),
          List.of(value),
          relative(instruction, source.selector(), source.channel(), value, enabled, false, site));
    } else {
      throw Refusal.unsupported("relative addressing of a constant");
    }
    return Bits.withSign(value, Floats.SIGN, source.isAbsolute(), source.isNegated());
  }

  void writeRelative(
      AluInstruction.Arithmetic alu, Expression value, Expression enabled, Site site) {
    builder.anything(
        List.of(value, enabled),
        List.of(),
        relative(alu, alu.gpr(), alu.common().channel(), value, enabled, true, site));
  }

  private WaveAction relative(
      AluInstruction instruction,
      int gpr,
      int channel,
      Expression value,
      Expression enabled,
      boolean writes,
      Site site) {
    if (instruction.common().indexMode() != 0) {
      throw Refusal.unsupported("index mode " + instruction.common().indexMode());
    }
    if (!hasIndex) {
      throw Refusal.illegal(
          "AR.x is used before a MOVA_INT in an earlier group of this clause has set it");
    }
    int gprs = registers.gprs();
    return new IndexedMove(
        4 * gpr + channel,
        4,
        4 * gprs,
        registers.index(),
        value,
        enabled,
        writes,
        (wave, lane, index) ->
            wave.supervisor.badAccess(
                GpuFault.Kind.OUT_OF_BOUNDS,
                wave,
                lane,
                site,
                "AR.x selects T" + (gpr + index) + ", but the kernel declares " + gprs + " GPRs"));
  }

  private Expression plain(AluSource source, AluGroup group) {
    if (source.isGpr()) {
      return registers.gpr(source.selector(), source.channel());
    }
    if (source.isKcache()) {
      return constant(source);
    }
    return switch (source.selector()) {
      case AluSource.ZERO, AluSource.SIMD_ID -> Expression.ZERO;
      case AluSource.ONE -> Expression.of(Floats.ONE);
      case AluSource.ONE_INT -> Expression.of(1);
      case AluSource.MINUS_ONE_INT -> Expression.of(-1);
      case AluSource.HALF -> Expression.of(Float.floatToRawIntBits(0.5f));
      case AluSource.LITERAL -> Expression.of(group.literals().get(source.channel()));
      case AluSource.PV -> previous(source, source.channel());
      case AluSource.PS -> previous(source, GroupRules.TRANS);
      case AluSource.QUEUE_A, AluSource.POP_A -> queues.head(false);
      case AluSource.QUEUE_B, AluSource.POP_B -> queues.head(true);
      case AluSource.HW_WAVE_ID -> Registers.WAVE_ID;
      case AluSource.SE_ID -> Expression.of(Registers.ENGINE_ID);
      default -> throw Refusal.unsupported("source selector " + source.selector());
    };
  }

  private Expression previous(AluSource source, int slot) {
    Expression value = forwarded.get(slot);
    if (value == null) {
      throw Refusal.illegal(
          R600Text.source(source)
              + " is read, but the group before, in this clause, gave no result in that slot");
    }
    return value;
  }

  private Expression constant(AluSource source) {
    ControlFlow.Kcache window =
        source.selector() < AluSource.KCACHE1 ? clause.kcache0() : clause.kcache1();
    if (source.kcacheIndex() >= 16 * window.mode()) {
      throw Refusal.illegal(
          R600Text.source(source)
              + " lies outside the "
              + 16 * window.mode()
              + " constants that the clause locks in that kcache set");
    }
    if (window.mode() == 3) {
      throw Refusal.unsupported("kcache lock by loop index");
    }
    return registers.constant(
        window.bank(), 16 * window.line() + source.kcacheIndex(), source.channel());
  }
}
