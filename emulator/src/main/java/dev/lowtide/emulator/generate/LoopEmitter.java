package dev.lowtide.emulator.generate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Trace;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Emits a loop as a static method with the parameters of {@link Loop#signature}. A subclass says
 * what one turn is: a lane, or a vector of lanes.
 */
abstract class LoopEmitter {
  static final int ROWS = 0;
  static final int INTS = 1;
  static final int LONGS = 2;
  static final int EXEC = 3;
  static final int FIRST_MOVE = 5;

  final CodeBuilder code;
  final Constants constants;
  final Loop loop;
  final ScalarEmitter scalars;

  /** The variable that holds the turn's first lane. */
  final int lane;

  private final Schedule schedule;
  private final Map<Pattern, int[]> offsets = new HashMap<>();

  /** For each move that the turns make, the variable of its memory. The next has its start. */
  private final Map<Move, Integer> memories = new HashMap<>();

  LoopEmitter(CodeBuilder code, Constants constants, Schedule schedule, Loop loop) {
    this.code = code;
    this.constants = constants;
    this.schedule = schedule;
    this.loop = loop;
    scalars = new ScalarEmitter(code, constants, e -> !e.isUniform() && pushInput(e));
    lane = code.allocateLocal(TypeKind.INT);
  }

  /** How many lanes a turn takes. */
  abstract int width();

  /** Computes the turn's values, unless that has been done. */
  abstract void define(Expression e);

  /** Pushes the turn's values from the place in an array variable that lane 0 has. */
  abstract void load(Sort sort, int array, int start);

  abstract void load(Move.Part part);

  /** Makes a store for the turn's lanes, which are all active. */
  abstract void store(Move store);

  abstract void store(Expression value, int array, int start, boolean keepsInactive);

  abstract void pushPatterned(Expression base, int[] offsets);

  abstract void pushLaneBit(Expression mask);

  /** Pushes the turn's truth values, as the low bits of a long. */
  abstract void pushBits(Expression truth);

  /** Pushes a move's memory and start, as the turns want them. */
  abstract void pushMemory(Move move, int mapping);

  /** Gets a move ready for the turns of a wave. */
  final void open(Move move, int mapping) {
    pushMemory(move, mapping);
    int memory = code.allocateLocal(TypeKind.REFERENCE);
    code.istore(code.allocateLocal(TypeKind.INT)).astore(memory);
    memories.put(move, memory);
  }

  /** Pushes a move's memory, and the place in it that is so far from the turn's first lane's. */
  final void pushPlace(Move move, int distance) {
    int memory = requireNonNull(memories.get(move));
    Pattern pattern = move.target.pattern();
    int stride = pattern.at(1) - pattern.at(0);
    code.aload(memory);
    if (pattern.isStrided(stride, Wave.LANES)) {
      code.iload(lane).loadConstant(stride).imul().loadConstant(pattern.at(0) + distance);
    } else {
      constants.push(code, offsets.computeIfAbsent(pattern, Pattern::toArray), int[].class);
      code.iload(lane).iaload().loadConstant(distance);
    }
    code.iadd().iload(memory + 1).iadd();
  }

  /** Takes a uniform value from the array and index on the stack. */
  final void readUniform(Expression value) {
    code.laload();
    scalars.fromLong(value.sort());
    scalars.pop(value);
  }

  final void pushIndex(int start) {
    code.iload(lane).loadConstant(start).iadd();
  }

  /** Pushes a value that the loop does not compute from its operands, and says whether it did. */
  final boolean pushInput(Expression e) {
    OptionalInt slot = schedule.slot(e, loop);
    if (slot.isPresent()) {
      load(e.sort(), workspace(e), slot.getAsInt());
    } else if (e.is(Operator.ROW)) {
      load(Sort.I32, ROWS, Wave.LANES * e.number());
    } else if (e.is(Operator.PATTERNED)) {
      pushPatterned(e.operand(0), e.detail(Pattern.class).toArray());
    } else if (e.is(Operator.LANE_BIT)) {
      pushLaneBit(e.operand(0));
    } else if (e.is(Operator.GIVEN)) {
      load(e.detail(Move.Part.class));
    } else {
      return false;
    }
    return true;
  }

  private static int workspace(Expression e) {
    return e.sort().width == 64 ? LONGS : INTS;
  }

  final void emit() {
    if (loop.sweep == null) {
      activeTurns();
    } else {
      new SweepLoop(this, schedule, loop.sweep).emit();
    }
  }

  /**
   * The loop visits the turns that have an active lane. HotSpot cannot count those, so it does not
   * unroll the loop, which would make the compilation several times as long.
   */
  private void activeTurns() {
    loop.moves.forEach(load -> memories.put(load, FIRST_MOVE + 2 * memories.size()));
    loop.uniforms.forEach(
        (value, slot) -> {
          code.aload(LONGS).loadConstant(slot);
          readUniform(value);
        });
    Map<Expression, Integer> masks = new LinkedHashMap<>();
    for (Expression ballot : loop.ballots.keySet()) {
      masks.put(ballot, variable(code.lconst_0()));
    }
    int left = variable(code.lload(EXEC));
    Label end = code.newLabel();
    Label head = code.newBoundLabel();
    code.lload(left).lconst_0().lcmp().ifeq(end).lload(left);
    Constants.callStatic(code, Long.class, "numberOfTrailingZeros", int.class, long.class);
    code.loadConstant(Wave.LANES - width()).iand().istore(lane);
    turn(masks);
    if (width() == 1) {
      code.lload(left).lconst_1().lsub();
    } else {
      code.loadConstant(-1L << width()).iload(lane).lshl();
    }
    code.lload(left).land().lstore(left).goto_(head).labelBinding(end);
    masks.forEach(
        (ballot, mask) ->
            code.aload(LONGS)
                .loadConstant(requireNonNull(loop.ballots.get(ballot)))
                .lload(mask)
                .lload(EXEC)
                .land()
                .lastore());
    code.return_();
  }

  private static int variable(CodeBuilder withLong) {
    int local = withLong.allocateLocal(TypeKind.LONG);
    withLong.lstore(local);
    return local;
  }

  /** Rows and memory are written last, when all has been read. */
  final void turn(Map<Expression, Integer> masks) {
    for (Loop.Spill spill : loop.spills) {
      define(spill.value());
      store(spill.value(), workspace(spill.value()), spill.slot(), false);
    }
    masks.forEach(
        (ballot, mask) -> {
          pushBits(ballot.operand(0));
          code.iload(lane).lshl().lload(mask).lor().lstore(mask);
        });
    loop.stores.forEach(store -> store.data.forEach(this::define));
    loop.stores.forEach(this::store);
    loop.writes.forEach(write -> define(write.value()));
    for (Trace.RowWrite write : loop.writes) {
      store(write.value(), ROWS, Wave.LANES * write.row(), write.keepsInactive());
    }
  }
}
