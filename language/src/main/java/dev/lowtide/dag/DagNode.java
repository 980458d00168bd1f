package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An operation. A subclass holds all that is known of it: how it executes, its rules, and its known
 * bits. A new instance is blank: {@link GraphEditor} gives it operands and results.
 */
public abstract class DagNode extends Node {
  private static final Use[] NO_OPERANDS = {};
  private static final Value[] NO_RESULTS = {};

  private static final ClassValue<Class<? extends DagNode>> OPERATIONS =
      new ClassValue<>() {
        @Override
        protected Class<? extends DagNode> computeValue(Class<?> type) {
          boolean generated = type.getName().endsWith("NodeGen");
          return (generated ? type.getSuperclass() : type).asSubclass(DagNode.class);
        }
      };

  @Children private Use[] operands = NO_OPERANDS;

  @CompilationFinal(dimensions = 1)
  private Value[] results = NO_RESULTS;

  @CompilationFinal private @Nullable Block block;
  private @Nullable Origin origin;
  @CompilationFinal private int id;

  /** The first result's type, which nearly every execution asks for. */
  @CompilationFinal private ValueType type = ValueType.CHAIN;

  /**
   * The first result's frame slot, and whether it and the first operand each fit a {@code long}.
   */
  @CompilationFinal private int slot;

  @CompilationFinal private boolean hasTakenRarePath;

  @CompilationFinal private boolean runsNarrow;

  /** The node's place among its block's children, or -1 once it has been removed. */
  int position;

  @Nullable NodeKey key;

  final void initialize(Block block, int id, Origin origin, List<ValueType> types) {
    this.block = block;
    this.id = id;
    this.origin = origin;
    type = types.isEmpty() ? ValueType.CHAIN : types.getFirst();
    results = new Value[types.size()];
    for (int index = 0; index < results.length; index++) {
      results[index] = new Value(this, index, types.get(index));
    }
  }

  final void connect(List<Value> inputs) {
    Use[] uses = new Use[inputs.size()];
    for (int index = 0; index < uses.length; index++) {
      uses[index] = new Use(inputs.get(index));
    }
    operands = insert(uses);
    slot = results.length == 0 ? 0 : results[0].slot;
    runsNarrow = type.isNarrow() && (uses.length == 0 || inputs.getFirst().type().isNarrow());
  }

  /** The same operation, ready to be given other operands and types. */
  public final DagNode blank() {
    DagNode blank = (DagNode) copy();
    blank.operands = NO_OPERANDS;
    blank.key = null;
    return blank;
  }

  /** The class that names this operation, which is not the one that Truffle's DSL generated. */
  public final Class<? extends DagNode> operation() {
    return OPERATIONS.get(getClass());
  }

  /** A number that is unique in the graph, and the same in its snapshots. */
  public final int id() {
    return id;
  }

  public final Block block() {
    return requireNonNull(block);
  }

  public final Graph graph() {
    return block().graph();
  }

  public final Origin origin() {
    return requireNonNull(origin);
  }

  public final boolean isRemoved() {
    return position < 0;
  }

  public final int operandCount() {
    return operands.length;
  }

  public final Value operand(int index) {
    return operands[index].value();
  }

  public final List<Value> operands() {
    List<Value> values = new ArrayList<>(operands.length);
    for (Use use : operands) {
      values.add(use.value());
    }
    return values;
  }

  final Use use(int index) {
    return operands[index];
  }

  public final int resultCount() {
    return results.length;
  }

  public final Value result(int index) {
    return results[index];
  }

  public final Value result() {
    return results[0];
  }

  public final List<Value> results() {
    return List.of(results);
  }

  public final List<ValueType> types() {
    List<ValueType> types = new ArrayList<>(results.length);
    for (Value result : results) {
      types.add(result.type());
    }
    return types;
  }

  /** The type of the first result. */
  public final ValueType type() {
    return type;
  }

  /** The width of the first result, or of its elements. */
  public final int bits() {
    return type().bits();
  }

  /** Whether nothing needs this node. A terminator has no results and is always needed. */
  public final boolean isDead() {
    for (Value result : results) {
      if (result.isUsed()) {
        return false;
      }
    }
    return results.length > 0;
  }

  /** Called once on the node of a snapshot, before it first runs. */
  protected void prepare() {}

  /**
   * Reads the operands from the frame, and writes the results to it. Graal partially evaluates
   * this: the index of an operand must be a constant, and work on {@link BigInteger}s or
   * collections belongs behind a {@link TruffleBoundary}.
   */
  public abstract void run(VirtualFrame frame, WorkItem item);

  /** When the node has to run. */
  public enum Runs {
    NEVER,
    /** Once for a frame, since it gives all work-items the same. */
    ONCE,
    ALWAYS
  }

  public Runs runs() {
    return Runs.ALWAYS;
  }

  /** The narrow result of a node that runs only once. */
  protected long fixedBits() {
    throw CompilerDirectives.shouldNotReachHere();
  }

  /**
   * What a result is, for a solver; or null if this operation has no term. A chain has none.
   *
   * @param inputs the terms of the operands of a node that has no chain
   * @param open any bits, as many as the result has. They stand for what the operands do not
   *     decide: junk, or what comes from memory or from the launch.
   */
  public @Nullable Bits term(int result, List<Bits> inputs, Bits open) {
    return null;
  }

  /** Whether the operands and results have types that this operation takes. */
  public abstract boolean isWellTyped();

  /**
   * What tells two nodes of this class apart besides operands and types, compared by {@code
   * equals}.
   */
  public @Nullable Object attributes() {
    return null;
  }

  /**
   * Whether a work-item stops at the end of this node's block, until the rest of its group or wave
   * is there too.
   */
  public boolean isBarrier() {
    return false;
  }

  /** Whether two such nodes with the same operands are the same node. */
  public boolean isShareable() {
    return true;
  }

  /** Whether the lanes of a wave may get different results from equal operands. */
  public boolean isDivergenceSource() {
    return false;
  }

  /** Whether it leaves a value for the other lanes of the wave, through the {@link WaveView}. */
  public boolean makesOffer() {
    return false;
  }

  /** Whether the lanes of a wave all get one result, even from different operands. */
  public boolean isAlwaysUniform() {
    return false;
  }

  /** What the target wants done with this node. The result's type usually decides. */
  public Action action(ActionTable table) {
    return table.action(operation(), type());
  }

  protected @Nullable BigInteger constantBits() {
    return null;
  }

  protected boolean isUndefined() {
    return false;
  }

  /** Whether all users must see one value, even of an operand that is undefined. */
  protected boolean freezes() {
    return false;
  }

  /**
   * The known bits of the first result, or of one of its elements, which have at most 64 bits.
   * Queries of operands pass {@code depth} on. A scalar ignores the lane.
   */
  protected KnownBits knownBits(int lane, int depth) {
    return KnownBits.unknown(bits());
  }

  /** The sign bits of the same, where more can be said than its known bits say. */
  protected int signBits(int lane, int depth) {
    return 1;
  }

  /** Whether an element of the first result is certainly undefined. */
  protected boolean isUndefined(int lane, int depth) {
    return false;
  }

  /** The scalar that is every element of the first result, if that is plain to see. */
  protected @Nullable Value splat() {
    return null;
  }

  /**
   * The bits of an operand on which the {@code demanded} bits of the first result depend; of a
   * vector, those of any element. It may count on constant operands, but not on known bits: two
   * operands could each excuse the other.
   */
  public long demandedBits(int operand, long demanded) {
    return -1L;
  }

  /** An operand that has the same {@code demanded} bits as the first result, if there is one. */
  public @Nullable Value bypass(long demanded) {
    return null;
  }

  /** Whether the first result and the first operand are each carried in a {@code long}. */
  protected final boolean runsNarrow() {
    return runsNarrow;
  }

  /**
   * The elements of a vector operand, a bit for each, on which the first result depends. {@code
   * demanded} has the result's elements if it is a vector, and else its bits.
   */
  public long demandedElements(int operand, long demanded) {
    return -1L;
  }

  /**
   * An operand that has the same {@code demanded} elements as the first result, if there is one.
   */
  public @Nullable Value bypassElements(long demanded) {
    return null;
  }

  protected final long readLong(VirtualFrame frame, int operand) {
    return operands[operand].readLong(frame);
  }

  /** An operand, in the form that {@link Scalars} describes. */
  protected final Object read(VirtualFrame frame, int operand) {
    return operands[operand].read(frame);
  }

  /** All operands, with 0 for a chain. */
  @ExplodeLoop
  protected final Object[] readAll(VirtualFrame frame) {
    Object[] inputs = new Object[operands.length];
    for (int index = 0; index < operands.length; index++) {
      inputs[index] = operand(index).type() == ValueType.CHAIN ? (Object) 0L : read(frame, index);
    }
    return inputs;
  }

  protected final void writeLong(VirtualFrame frame, int result, long bits) {
    frame.setLongStatic(result == 0 ? slot : results[result].slot, bits);
  }

  protected final void write(VirtualFrame frame, int result, Object data) {
    if (results[result].type().isNarrow()) {
      writeLong(frame, result, (Long) data);
    } else {
      frame.setObjectStatic(results[result].slot, data);
    }
  }

  /**
   * Marks a path that most nodes never take, such as that of an access out of bounds. Compiled code
   * has it only once it has been taken: a call in the midst of that code would cost it its
   * registers.
   */
  public final void takeRarePath() {
    if (!hasTakenRarePath) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      hasTakenRarePath = true;
    }
  }

  /** Seeded bits for what this node leaves open, so that a rule which relies on them is caught. */
  protected final long junk(long salt) {
    return new SplittableRandom((graph().seed() * 31 + id) * 0x9e3779b97f4a7c15L + salt).nextLong();
  }

  /** {@link #junk(long)} as a scalar or vector of any type. */
  @TruffleBoundary
  protected final Object junk(ValueType type, long salt) {
    return Scalars.unpack(new BigInteger(type.totalBits(), new Random(junk(salt))), type);
  }

  /** The operation's name, from its class: {@code ShiftLeftNode} is {@code shift-left}. */
  public final String name() {
    String words = operation().getSimpleName().replaceFirst("Node$", "");
    return words.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
  }

  @Override
  public final String toString() {
    StringBuilder text = new StringBuilder();
    if (results.length > 0) {
      text.append('t').append(id).append(": ").append(joined(types())).append(" = ");
    }
    text.append(name());
    if (attributes() != null) {
      text.append('<').append(attributes()).append('>');
    }
    return operands.length == 0 ? text.toString() : text + " " + joined(operands());
  }

  private static String joined(List<?> items) {
    return items.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
