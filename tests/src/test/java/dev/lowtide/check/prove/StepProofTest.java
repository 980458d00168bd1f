package dev.lowtide.check.prove;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.lowtide.backend.si.SiTarget;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.prove.StepProof.Result;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.FreezeNodeGen;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.term.Bits;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Steps that users' rules cannot make are proved if they are right, and not if they are nearly so.
 */
class StepProofTest {
  private static final SourceLocation HERE = SourceLocation.startOf("test");
  private static final Result PROVED = new Result.Proved(false);

  @AutoClose private final Solver solver = new Solver(HERE);
  private final Graph graph = new Graph("k", HERE, new SiTarget(), 1, 0);
  private final Builder b =
      new Builder(new GraphEditor(graph), graph.block(0), new Origin(HERE, 0, 0));
  private final Value start = b.entry();
  private final Value x = b.launchValue(LaunchValue.GROUP_ID_X, ValueType.I32);
  private final Value address =
      b.zeroExtend(b.launchValue(LaunchValue.GROUP_ID_Y, ValueType.I32), ValueType.I64);

  /** Gives its operand, but claims to need only the low byte of it. */
  private static final class GreedyNode extends LanewiseNode {
    private final boolean hasTerm;

    GreedyNode(boolean hasTerm) {
      this.hasTerm = hasTerm;
    }

    @Override
    protected Object evaluateLane(Object[] inputs) {
      return inputs[0];
    }

    @Override
    protected @Nullable Bits laneTerm(List<Bits> inputs, Bits open) {
      return hasTerm ? inputs.getFirst() : null;
    }

    @Override
    public long demandedBits(int operand, long demanded) {
      return 0xff;
    }

    @Override
    public boolean isWellTyped() {
      return true;
    }
  }

  private Result prove(DagNode node, Supplier<List<Value>> rule) {
    int firstNewId = graph.idLimit();
    return new StepProof(node, rule.get(), firstNewId, solver, () -> Duration.ofMinutes(2)).run();
  }

  private static void assertRefuted(Result result) {
    assertInstanceOf(Result.Counterexample.class, result, result::toString);
  }

  private static Access global(int bytes, int alignment) {
    return new Access(Space.GLOBAL, bytes, alignment, false);
  }

  private Value store(Value chain, int offset, Value value, int bytes, int alignment) {
    return b.store(chain, b.offset(address, offset), value, global(bytes, alignment));
  }

  @Test
  void aStoreMustLeaveTheSameBytesAndBeAsAlignedAsItSays() {
    DagNode whole = store(start, 0, x, 4, 4).node();
    assertEquals(PROVED, prove(whole, () -> inHalves(2, 16, 2)));
    assertRefuted(prove(whole, () -> inHalves(2, 15, 2)));
    assertRefuted(prove(whole, () -> inHalves(4, 16, 2)));
    assertRefuted(prove(whole, () -> inHalves(2, 16, 4)));
    assertRefuted(prove(whole, () -> List.of(start)));
  }

  private List<Value> inHalves(int offset, int shift, int alignment) {
    return List.of(
        b.after(
            List.of(
                store(start, 0, x, 2, 4),
                store(start, offset, b.shiftRight(x, shift), 2, alignment))));
  }

  @Test
  void aStoreMayNotWriteOtherBytes() {
    assertRefuted(prove(store(start, 0, x, 2, 4).node(), () -> List.of(store(start, 0, x, 4, 4))));
  }

  @Test
  void aLoadMayBeWidenedOnlyToItsAlignment() {
    assertRefuted(widened(2));
    assertEquals(PROVED, widened(4));
  }

  private Result widened(int alignment) {
    Value chain = store(start, 0, x, 1, 1);
    DagNode half = b.load(chain, address, global(2, alignment), ValueType.I32);
    store(half.result(1), 8, half.result(), 4, 4);
    return prove(
        half,
        () -> {
          DagNode whole = b.load(chain, address, global(4, alignment), ValueType.I32);
          return List.of(b.and(whole.result(), 0xffff), whole.result(1));
        });
  }

  @Test
  void laterStoresMustStillWaitForALoad() {
    DagNode load = b.load(start, address, global(4, 4), ValueType.I32);
    assertEquals(
        new Result.Open("the order of memory accesses is not seen to stay"),
        prove(
            load,
            () -> List.of(b.load(start, address, global(4, 2), ValueType.I32).result(), start)));
  }

  @Test
  void bitsThatAreNotDemandedMayChangeOnlyIfTheyHaveNoEffect() {
    Value marked = b.or(x, b.i32(0x100));
    store(start, 0, b.add(marked, x), 1, 1);
    assertEquals(PROVED, prove(marked.node(), () -> List.of(x)));
    store(start, 4, b.apply(new GreedyNode(true), marked), 4, 4);
    assertEquals(new Result.Open(DemandProof.WRONG_MASK), prove(marked.node(), () -> List.of(x)));
  }

  @Test
  void aNodeWithoutATermLeavesAStepOpen() {
    Value marked = b.or(x, b.i32(0x100));
    Value user = b.apply(new GreedyNode(false), marked);
    store(start, 0, user, 4, 4);
    assertEquals(new Result.Open("greedy has no term"), prove(marked.node(), () -> List.of(x)));
    assertEquals(new Result.Open("greedy has no term"), prove(user.node(), () -> List.of(marked)));
  }

  @Test
  void aFreezeMayGoOnlyIfItsOperandIsOneValue() {
    assertEquals(PROVED, thawed(b.add(x, x)));
    assertInstanceOf(Result.Open.class, thawed(b.add(x, b.undefined(ValueType.I32))));
  }

  @Test
  void aStepCannotChooseAFrozenValueThatOthersSee() {
    Value frozen = b.apply(FreezeNodeGen.create(), b.add(x, b.undefined(ValueType.I32)));
    Value sum = b.add(frozen, x);
    store(start, 0, sum, 4, 4);
    assertEquals(PROVED, prove(sum.node(), () -> List.of(x)));
    store(start, 4, frozen, 4, 4);
    assertRefuted(prove(sum.node(), () -> List.of(x)));
  }

  private Result thawed(Value operand) {
    Value frozen = b.apply(FreezeNodeGen.create(), operand);
    store(start, 0, frozen, 4, 4);
    return prove(frozen.node(), () -> List.of(operand));
  }
}
