package dev.lowtide.reference;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.ModeRegister;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.WaveIntrinsic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** An operation across a wave: what its active lanes do once they have met, and its result. */
record WaveOperation(Meeting action, List<Scalar> result) {
  static boolean isOne(Instruction call) {
    return WaveIntrinsic.of(call) != null || ModeRegister.takesFirstLane(call);
  }

  static WaveOperation translate(Assembler a, List<List<Scalar>> operands) {
    a.requireSi();
    Instruction source = a.source();
    WaveIntrinsic kind = WaveIntrinsic.of(source);
    if (kind == null) {
      return withFirstLanesOperand(a, operands);
    }
    List<Scalar> value = operands.getFirst();
    return switch (kind) {
      case READ_FIRST_LANE -> read(a, value, (_, lanes) -> lanes.getFirst(), null);
      case READ_LANE -> {
        int number = operands.getLast().getFirst().slot();
        yield read(
            a,
            value,
            (item, lanes) -> {
              long wanted = item.steering(number, source, "the number of the lane");
              if (wanted != lanes.getFirst().bits(number)) {
                item.undefined(
                    source, "the lanes of a wave ask llvm.amdgcn.readlane for different lanes");
              }
              return find(lanes, wanted % WaveIntrinsic.LANES);
            },
            Doubt.OpenBits.UNDEF);
      }
      case SWIZZLE -> {
        int pattern = Intrinsics.immediate(a, 1) & 0xffff;
        yield read(a, value, (item, lanes) -> find(lanes, partner(laneOf(item), pattern)), null);
      }
      case BALLOT -> ballot(a, value.getFirst(), (_, votes) -> votes);
      case QUAD_VOTE -> quadVote(a, value.getFirst());
      case COMPARE_INTEGERS, COMPARE_FLOATS -> {
        List<Step> steps = new ArrayList<>();
        Assembler inner = a.into(steps, kind.comparison(source), IrType.I1, source.operands());
        Scalar holds = Operations.translate(inner, operands).getFirst();
        steps.forEach(a::emit);
        yield ballot(a, holds, (_, votes) -> votes);
      }
      case APPEND -> count(a, Operation.AtomicOpcode.ADD, value);
      case CONSUME -> count(a, Operation.AtomicOpcode.SUB, value);
    };
  }

  /**
   * Each lane gets the value of the one that it chooses, or zero with a doubt if that is inactive.
   */
  private static WaveOperation read(
      Assembler a,
      List<Scalar> value,
      BiFunction<WorkItem, List<WorkItem>, @Nullable WorkItem> choice,
      @Nullable Doubt ofInactive) {
    List<Scalar> result = value.stream().map(part -> a.fresh(part.bits())).toList();
    return new WaveOperation(
        lanes -> {
          for (WorkItem item : lanes) {
            WorkItem giver = choice.apply(item, lanes);
            for (int part = 0; part < value.size(); part++) {
              for (int word = 0; word < value.get(part).words(); word++) {
                int from = value.get(part).slot() + word;
                item.set(
                    result.get(part).slot() + word,
                    giver == null ? 0 : giver.bits(from),
                    giver == null ? ofInactive : giver.doubt(from));
              }
            }
          }
        },
        result);
  }

  /** Each lane does a call that has no result, but with the first lane's last operand. */
  private static WaveOperation withFirstLanesOperand(Assembler a, List<List<Scalar>> operands) {
    WaveOperation share = read(a, operands.getLast(), (_, lanes) -> lanes.getFirst(), null);
    List<List<Scalar>> shared = new ArrayList<>(operands);
    shared.set(shared.size() - 1, share.result());
    List<Step> steps = new ArrayList<>();
    Operations.translate(a.into(steps), shared);
    return new WaveOperation(
        lanes -> {
          share.action().hold(lanes);
          lanes.forEach(item -> steps.forEach(step -> step.run(item)));
        },
        List.of());
  }

  /** {@code view} makes a lane's result of its number and the mask of the lanes that vote yes. */
  private static WaveOperation ballot(Assembler a, Scalar vote, LongBinaryOperator view) {
    Scalar result = a.fresh(a.resultBits());
    long mask = Bits.mask(result.bits());
    return new WaveOperation(
        lanes -> {
          long votes = 0;
          long open = 0;
          Doubt cause = null;
          for (WorkItem item : lanes) {
            votes |= item.bits(vote.slot()) << laneOf(item);
            open |= (Doubt.maskOf(item.doubt(vote)) & 1) << laneOf(item);
            cause = Doubt.mix(cause, item.doubt(vote));
          }
          for (WorkItem item : lanes) {
            item.set(
                result.slot(),
                view.applyAsLong(laneOf(item), votes) & mask,
                cause == null
                    ? null
                    : cause.asOpenBits().withMask(view.applyAsLong(laneOf(item), open) & mask));
          }
        },
        List.of(result));
  }

  /** An inactive lane of the quad may vote yes too, since the instruction reads a whole mask. */
  private static WaveOperation quadVote(Assembler a, Scalar vote) {
    WaveOperation any =
        ballot(a, vote, (lane, votes) -> (votes >>> (lane & -4) & 0xf) == 0 ? 0 : 1);
    int result = any.result().getFirst().slot();
    return new WaveOperation(
        lanes -> {
          any.action().hold(lanes);
          for (WorkItem item : lanes) {
            long voters =
                lanes.stream().filter(other -> laneOf(other) / 4 == laneOf(item) / 4).count();
            if (voters < 4 && item.bits(result) == 0) {
              item.set(
                  result, 0, Doubt.mix(item.doubt(result), new Doubt.OpenBits(Latitude.ANSWER)));
            }
          }
        },
        any.result());
  }

  /** One atomic update by the number of active lanes, whose old value all of them get. */
  private static WaveOperation count(
      Assembler a, Operation.AtomicOpcode opcode, List<Scalar> pointer) {
    IrValue address = a.source().operand(0);
    if (!address.type().equals(new IrType.PointerType(AddressSpace.LOCAL))) {
      throw a.unsupported("a counter outside local memory");
    }
    Scalar amount = a.fresh(32);
    List<Step> steps = new ArrayList<>();
    var update =
        new Operation.AtomicRmw(
            opcode, new MemoryAccess(4, false, MemoryAccess.Ordering.MONOTONIC, ""));
    List<Scalar> old =
        MemoryOperations.translate(
            a.into(steps, update, IrType.I32, List.of(address, Constant.zero(IrType.I32))),
            List.of(pointer, List.of(amount)));
    WaveOperation share = read(a, old, (_, lanes) -> lanes.getFirst(), null);
    return new WaveOperation(
        lanes -> {
          lanes.getFirst().set(amount.slot(), lanes.size());
          steps.forEach(step -> step.run(lanes.getFirst()));
          share.action().hold(lanes);
        },
        share.result());
  }

  /**
   * With bit 15, a pattern names a lane of the quad for each of its four. Else it has three masks
   * of five bits, for an and, an or and an xor.
   */
  private static int partner(int lane, int pattern) {
    if ((pattern >> 15 & 1) != 0) {
      return lane - lane % 4 + (pattern >> (lane % 4 * 2)) % 4;
    }
    return ((lane & (pattern % 32 + 32)) | (pattern >> 5 & 31)) ^ (pattern >> 10 & 31);
  }

  private static @Nullable WorkItem find(List<WorkItem> lanes, long number) {
    return lanes.stream().filter(item -> laneOf(item) == number).findFirst().orElse(null);
  }

  private static int laneOf(WorkItem item) {
    return item.localIndex() % WaveIntrinsic.LANES;
  }
}
