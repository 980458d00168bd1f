package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.code.WriteOp;
import org.jspecify.annotations.Nullable;

/** The bits of a word. */
public final class WordEncoder {
  private static final int MEM_SCRATCH = 0x50;
  private static final int EXPORT = 0x53;
  private static final int EXPORT_DONE = 0x54;
  private static final int MEM_RAT = 0x56;
  private static final int MEM_RAT_CACHELESS = 0x57;
  private static final int LDS_IDX_OP = 0x11;

  /** Makes a CF instruction wait for those before it. */
  private static final long BARRIER = 1L << 63;

  private WordEncoder() {}

  /** One long, or two for a fetch. */
  public static long[] encode(Word word) {
    return switch (word) {
      case Word.AluClause clause -> new long[] {aluClause(clause)};
      case Word.Flow flow -> new long[] {flow(flow)};
      case Word.Export export -> new long[] {export(export)};
      case Word.Output output -> new long[] {output(output)};
      case Word.Read read -> read(read);
      case Word.Slot slot -> new long[] {slot(slot)};
      case Word.Literals(Integer first, Integer second) ->
          new long[] {literal(first) | literal(second) << 32};
    };
  }

  private static long literal(@Nullable Integer bits) {
    return bits == null ? 0 : Integer.toUnsignedLong(bits);
  }

  private static long at(int position, long value) {
    return value << position;
  }

  private static long at(int position, boolean flag) {
    return flag ? 1L << position : 0;
  }

  private static long aluClause(Word.AluClause clause) {
    long bits =
        BARRIER | at(58, clause.kind().number) | at(50, clause.words() - 1L) | clause.address();
    for (int set = 0; set < 2; set++) {
      int line = clause.windows().get(set);
      bits |=
          line < 0
              ? 0
              : at(30 + 2 * set, 2)
                  | at(22 + 4 * set, line / Input.Cached.LINES_IN_BUFFER)
                  | at(34 + 8 * set, line % Input.Cached.LINES_IN_BUFFER);
    }
    return bits;
  }

  private static long flow(Word.Flow flow) {
    if (flow.kind() == Word.FlowKind.PAD) {
      return 0;
    }
    long count = at(flow.kind() == Word.FlowKind.TEX ? 42 : 32, flow.count());
    return BARRIER
        | at(54, flow.kind().number)
        | at(53, flow.kind() == Word.FlowKind.CF_END)
        | count
        | flow.address();
  }

  private static long export(Word.Export export) {
    long common =
        BARRIER
            | at(62, export.acknowledged())
            | at(53, export.endsProgram())
            | at(44, export.mask())
            | at(23, Math.max(export.indexGpr(), 0))
            | at(15, export.gpr())
            | at(14, export.acknowledged())
            | at(13, export.indexGpr() >= 0);
    if (export.op() == WriteOp.SCRATCH) {
      return common
          | at(54, MEM_SCRATCH)
          | at(32, export.elements() - 1L)
          | at(30, 3)
          | export.element();
    }
    return common
        | at(54, export.op() == WriteOp.STORE_RAW ? MEM_RAT_CACHELESS : MEM_RAT)
        | at(9, export.returns())
        | at(4, export.op().number());
  }

  private static long output(Word.Output output) {
    long bits =
        BARRIER
            | at(54, output.done() ? EXPORT_DONE : EXPORT)
            | at(53, output.endsProgram())
            | at(30, 3)
            | at(15, output.gpr())
            | at(13, output.type())
            | output.base();
    for (int component = 0; component < R600Kernel.CHANNELS; component++) {
      bits |= at(32 + 3 * component, output.selectors().get(component));
    }
    return bits;
  }

  private static long[] read(Word.Read read) {
    int index = Math.max(read.index(), 0);
    long first =
        at(16, index / R600Kernel.CHANNELS)
            | at(24, index % R600Kernel.CHANNELS)
            | at(32, read.gpr());
    for (int channel = 0; channel < R600Kernel.CHANNELS; channel++) {
      first |= at(41 + 3 * channel, read.selectors().get(channel));
    }
    if (read.buffer() >= Task.Fetch.CONSTANTS) {
      // Four scaled floats, which is how LLVM tells a constant buffer from the memory of that
      // number.
      return new long[] {
        first
            | at(5, 2)
            | at(8, read.buffer() - Task.Fetch.CONSTANTS)
            | at(26, 16)
            | at(54, 0x23)
            | at(60, 2)
            | at(62, 3),
        at(19, true)
      };
    }
    // The components are integers, which no conversion touches.
    first |= at(60, 1) | at(62, read.signed());
    if (read.buffer() == Task.Fetch.SCRATCH) {
      // A memory read of whole elements, past the cache.
      return new long[] {
        first | 2 | at(5, 3) | at(11, true) | at(12, read.index() >= 0) | at(54, format(16)),
        at(20, read.elements() - 1L) | read.offset()
      };
    }
    // The index is the byte address itself, and one fetch brings all the bytes.
    return new long[] {
      first | at(5, 2) | at(8, read.buffer()) | at(26, read.bytes()) | at(54, format(read.bytes())),
      at(19, true) | read.offset()
    };
  }

  private static int format(int bytes) {
    return switch (bytes) {
      case 1 -> 0x01;
      case 2 -> 0x05;
      case 4 -> 0x0d;
      case 8 -> 0x1d;
      default -> 0x22;
    };
  }

  private static long slot(Word.Slot slot) {
    Word.Destination to = slot.destination();
    long bits =
        at(29, slot.predicate())
            | at(31, slot.last())
            | at(50, slot.swizzle())
            | at(61, to.channel());
    for (int index = 0; index < slot.sources().size(); index++) {
      Word.Source source = slot.sources().get(index);
      long field =
          source.selector()
              | at(9, source.relative())
              | at(10, source.channel())
              | at(12, source.negated());
      bits |= at(index == 2 ? 32 : 13 * index, field) | at(32 + index, source.absolute());
    }
    if (slot.op().isLds()) {
      return bits | at(45, LDS_IDX_OP) | at(53, slot.op().number());
    }
    bits |= at(53, to.gpr()) | at(60, to.relative()) | at(63, to.clamps());
    return slot.op().sources() == 3
        ? bits | at(45, slot.op().number())
        : bits
            | at(34, to.setsExecMask())
            | at(35, to.setsPredicate())
            | at(36, to.writes())
            | at(39, slot.op().number());
  }
}
