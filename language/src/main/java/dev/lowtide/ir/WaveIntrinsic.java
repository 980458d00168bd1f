package dev.lowtide.ir;

import dev.lowtide.base.InputException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The intrinsics whose result depends on the other active lanes of a wave. Only SI has them. */
public enum WaveIntrinsic {
  READ_FIRST_LANE("readfirstlane"),
  READ_LANE("readlane"),
  BALLOT("ballot"),
  COMPARE_INTEGERS("icmp"),
  COMPARE_FLOATS("fcmp"),
  QUAD_VOTE("wqm.vote"),
  SWIZZLE("ds.swizzle"),
  APPEND("ds.append"),
  CONSUME("ds.consume");

  public static final int LANES = 64;

  private static final Map<String, WaveIntrinsic> BY_NAME =
      Stream.of(values()).collect(Collectors.toMap(each -> each.intrinsic, each -> each));

  /** LLVM's predicates in the order of their numbers, which start at 32 for integers. */
  private static final List<String> ON_INTEGERS =
      List.of("EQ NE UGT UGE ULT ULE SGT SGE SLT SLE".split(" ", -1));

  private static final List<String> ON_FLOATS =
      List.of("FALSE OEQ OGT OGE OLT OLE ONE ORD UNO UEQ UGT UGE ULT ULE UNE TRUE".split(" ", -1));

  private final String intrinsic;

  WaveIntrinsic(String name) {
    intrinsic = "llvm.amdgcn." + name;
  }

  public static @Nullable WaveIntrinsic of(Instruction call) {
    return BY_NAME.get(IrBuilder.intrinsicOf(call));
  }

  /** What a call of {@code icmp} or {@code fcmp} does in each lane. */
  public Operation comparison(Instruction call) {
    boolean onFloats = this == COMPARE_FLOATS;
    List<String> names = onFloats ? ON_FLOATS : ON_INTEGERS;
    int code = ((Constant.IntConstant) call.operand(2)).value().intValue();
    int index = onFloats ? code : code - 32;
    if (index < 0 || index >= names.size()) {
      throw new InputException(call.location(), intrinsic + " has no predicate " + code);
    }
    return onFloats
        ? new Operation.FloatCompare(Operation.FloatPredicate.valueOf(names.get(index)), Flags.NONE)
        : new Operation.IntCompare(Operation.IntPredicate.valueOf(names.get(index)), Flags.NONE);
  }
}
