package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.Format;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.OrNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.dag.nodes.memory.PointerAddNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An address as a memory instruction takes it: its operands, and a constant offset in bytes. */
record Addressing(List<Operand> operands, int offset) {
  private static final int BUFFER_OFFSETS = 1 << 12;
  private static final int LOCAL_OFFSETS = 1 << 16;
  private static final int SCALAR_OFFSETS = 1 << 10;

  /** The last dword of a buffer descriptor: a 32-bit data format, without which it is disabled. */
  private static final Operand RAW_FORMAT = Operand.Immediate.of(0xf000);

  private static final Operand ZERO = Operand.Immediate.of(0);

  /** An address without its constant part; a null base stands for 0. */
  private record Split(@Nullable Value base, int offset) {
    List<Operand> dwords(Selection s) {
      return base == null ? List.of(ZERO) : s.dwords(base);
    }
  }

  void emit(
      Selection s, Opcode opcode, List<Operand> results, List<Operand> data, boolean coherent) {
    boolean dataFirst = opcode.format() == Format.MUBUF;
    List<Operand> sources = new ArrayList<>(dataFirst ? data : operands);
    sources.addAll(dataFirst ? operands : data);
    s.out().add(new MachineInstruction(opcode, results, sources, offset, coherent));
  }

  /**
   * SI checks a 32-bit base on its own, so a constant may be split off only one that is not
   * negative.
   */
  private static Split split(Value address, int limit) {
    if (address.bits() == 32 && address.isConstant() && address.longValue() < limit) {
      return new Split(null, (int) address.longValue());
    }
    boolean isSum =
        switch (address.node()) {
          case PointerAddNode _ -> true;
          case AddNode sum -> sum.x().knownBits().isNonNegative();
          case OrNode or -> or.isDisjoint() && or.x().knownBits().isNonNegative();
          default -> false;
        };
    Value last = isSum ? address.node().operand(1) : null;
    return last != null && last.isConstant() && last.longValue() >= 0 && last.longValue() < limit
        ? new Split(address.node().operand(0), (int) last.longValue())
        : new Split(address, 0);
  }

  static Addressing scalar(MemoryNode node, Selection s) {
    Split split = split(node.address(), SCALAR_OFFSETS);
    Split aligned = split.offset() % 4 == 0 ? split : new Split(node.address(), 0);
    return new Addressing(
        List.of(s.out().inRegisters(aligned.dwords(s), Bank.SCALAR)), aligned.offset());
  }

  static Addressing local(MemoryNode node, Selection s) {
    Split split = split(node.address(), LOCAL_OFFSETS);
    return new Addressing(
        List.of(s.out().inRegisters(split.dwords(s), Bank.VECTOR)), split.offset());
  }

  /**
   * A global address is a descriptor's base, which takes its scalar part, plus 64 bits from VGPRs.
   */
  static Addressing buffer(MemoryNode node, Selection s) {
    Split split = split(node.address(), BUFFER_OFFSETS);
    Value base = split.base();
    if (base == null || node.access().space() == Space.PRIVATE) {
      Operand vector = base == null ? new Operand.Undefined() : s.inVectorRegisters(base);
      return new Addressing(List.of(vector, s.out().kernel().scratch(), ZERO), split.offset());
    }
    if (s.isScalar(base.node())) {
      return global(s, s.dwords(base), List.of(), split.offset());
    }
    long shift = 0;
    if (base.node() instanceof PointerAddNode sum
        && sum.y().isConstant()
        && sum.y().longValue() > -BUFFER_OFFSETS
        && sum.y().longValue() < Integer.MAX_VALUE
        && hasScalarBase(sum.x(), s)) {
      shift = sum.y().longValue();
      base = sum.x();
    }
    if (!hasScalarBase(base, s)) {
      return global(s, List.of(ZERO, ZERO), s.dwords(base), split.offset());
    }
    return global(
        s,
        shifted(s.dwords(base.node().operand(0)), shift, s.out()),
        s.dwords(base.node().operand(1)),
        split.offset());
  }

  private static boolean hasScalarBase(Value address, Selection s) {
    return address.node() instanceof PointerAddNode sum && s.isScalar(sum.x().node());
  }

  private static List<Operand> shifted(List<Operand> base, long bytes, Emitter out) {
    if (bytes == 0) {
      return base;
    }
    List<Operand> sum = Emitter.dwords(out.variable(Bank.SCALAR, 2));
    Operand carry = out.scc();
    Operand low = out.source(base.subList(0, 1));
    Operand high = out.source(base.subList(1, 2));
    out.scalar(Opcode.S_ADD_U32, List.of(sum.get(0), carry), low, Operand.Immediate.of(bytes));
    out.scalar(
        Opcode.S_ADDC_U32, List.of(sum.get(1)), high, Operand.Immediate.of(bytes >> 32), carry);
    return sum;
  }

  /**
   * With a 64-bit address the hardware checks no range; without one, the range must be the widest.
   */
  private static Addressing global(
      Selection s, List<Operand> base, List<Operand> vector, int offset) {
    List<Operand> descriptor =
        List.of(
            base.get(0),
            base.get(1),
            vector.isEmpty() ? Operand.Immediate.of(-1) : new Operand.Undefined(),
            RAW_FORMAT);
    Operand address =
        vector.isEmpty() ? new Operand.Undefined() : s.out().inRegisters(vector, Bank.VECTOR);
    return new Addressing(
        List.of(address, s.out().inRegisters(descriptor, Bank.SCALAR), ZERO), offset);
  }
}
