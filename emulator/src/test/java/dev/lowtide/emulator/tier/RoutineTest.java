package dev.lowtide.emulator.tier;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.oracle.truffle.api.nodes.NodeUtil;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.generate.Generated;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How a routine moves between tiers, and where it stops a wave. */
class RoutineTest {
  private static final Expression ROUNDS = Expression.scalar(0);
  private static final Expression SUM = Expression.row(0);

  /** A loop of two blocks, with three instructions and two, that adds each lane's number up. */
  private static Microcode loop() {
    MicrocodeBuilder builder = new MicrocodeBuilder(Bench.FILE, false);
    builder.begin(0);
    IntStream.range(0, 3).forEach(_ -> builder.instruction(Bench.SITE));
    builder.assign(SUM, SUM.plus(Expression.LANE.times(Expression.LANE)));
    builder.end(Bench.SITE, Exit.to(1));
    builder.begin(1);
    IntStream.range(0, 2).forEach(_ -> builder.instruction(Bench.SITE));
    builder.assign(ROUNDS, ROUNDS.minus(1));
    builder.end(Bench.SITE, Exit.branch(ROUNDS.eq(0), 2, 0));
    builder.begin(2);
    builder.end(Bench.SITE, Exit.JUMP);
    return builder.finish(0);
  }

  private static Wave run(Routine routine, int rounds, long pause, long limit) {
    Wave wave = Bench.wave(new ArrayList<>());
    wave.setExec(-1);
    wave.scalars[ROUNDS.number()] = rounds;
    wave.limit = limit;
    routine.enter(wave);
    routine.run(wave, pause);
    return wave;
  }

  @Test
  void aNodeReplacesItselfWhileAWaveRunsAndStaysForTheNext() {
    Routine routine = new Routine(loop(), Tier.ADAPTIVE);
    run(routine, 100, Long.MAX_VALUE, Long.MAX_VALUE);
    assertNull(NodeUtil.findFirstNodeInstance(routine, SpecializedNode.class));

    Wave wave = run(routine, 10_000, Long.MAX_VALUE, Long.MAX_VALUE);
    assertEquals(10_000 * 7 * 7, wave.read(SUM.number(), 7));
    assertEquals(50_000, wave.steps);
    SpecializedNode node = NodeUtil.findFirstNodeInstance(routine, SpecializedNode.class);
    List<Generated> code = node.code();
    assertTrue(code.getFirst().getClass().isHidden());

    run(routine, 100, Long.MAX_VALUE, Long.MAX_VALUE);
    assertTrue(node.code().containsAll(code));
  }

  @Test
  void whatFollowsAnAccessThatNeedsTheEvaluatorIsGenerated() {
    MicrocodeBuilder builder = new MicrocodeBuilder(Bench.FILE, false);
    builder.begin(0);
    builder.instruction(Bench.SITE);
    builder.load(
        new Access(Space.LOCAL, 4, 4, Bench.SITE),
        Address.of(Expression.ofLong(Bench.LOCAL_BYTES)),
        List.of(SUM));
    builder.assign(SUM, SUM.plus(5));
    builder.end(Bench.SITE, Exit.JUMP);
    Routine routine = new Routine(builder.finish(0), Tier.SCALAR);

    assertEquals(5, run(routine, 0, 10, 10).read(SUM.number(), 0));
    assertEquals(
        List.of(1, 0, 1),
        NodeUtil.findAllNodeInstances(routine, SpecializedNode.class).stream()
            .map(node -> node.code().size())
            .toList());
  }

  @Test
  void generatedCodeIsFreedWithItsRoutine() {
    WeakReference<Class<?>> generated = generateAndDrop();
    for (int i = 0; i < 10 && generated.get() != null; i++) {
      System.gc();
    }
    assertNull(generated.get());
  }

  private static WeakReference<Class<?>> generateAndDrop() {
    Routine routine = new Routine(loop(), Tier.VECTOR);
    run(routine, 2, Long.MAX_VALUE, Long.MAX_VALUE);
    return new WeakReference<>(
        NodeUtil.findFirstNodeInstance(routine, SpecializedNode.class)
            .code()
            .getFirst()
            .getClass());
  }

  @ParameterizedTest
  @EnumSource(names = {"EVALUATOR", "SCALAR", "VECTOR"})
  void aWavePausesOnlyAtTheHeadOfALoopButStopsAtAnyBlock(Tier tier) {
    Routine routine = new Routine(loop(), tier);
    assertEquals(105, run(routine, 1000, 101, Long.MAX_VALUE).steps);
    assertEquals(103, run(routine, 1000, 101, 101).steps);
  }
}
