package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.arithmetic.Computation.Narrow;
import dev.lowtide.emulator.arithmetic.Computation.Wide;
import dev.lowtide.emulator.engine.WaveStep.Reach;
import dev.lowtide.emulator.simd.Twin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What an ISA translates its instructions with. Steps that nothing needs cost nothing, so a
 * translation may compute every flag and carry. Truth values in lanes are all ones or zero.
 */
public final class RoutineBuilder {

  private static final int MAX_UNPACKED_MASKS = 8;

  static final Narrow MOVE = (a, _, _, _) -> a;
  static final Narrow SELECT = (truth, a, b, _) -> Bits.select(truth, a, b);
  static final Narrow UNPACK =
      (low, high, lane, _) -> Bits.select(lane << 26 >> 31, high, low) << ~lane >> 31;
  static final Narrow CLEAR_AND_FLIP = (a, clear, flip, _) -> (a & ~clear) ^ flip;
  static final Narrow SHIFT_LEFT = (a, amount, _, _) -> a << amount;
  static final Narrow SIGN_EXTEND = (a, shift, _, _) -> a << shift >> shift;

  private final Routine.Style style;
  private final int scalarCount;
  private final int rowCount;
  private final Map<Long, Draft> labelled = new TreeMap<>();
  private final Map<Computation, Twin> twins = new HashMap<>();
  private Draft draft = new Draft();
  private final BitSet busyTemporaries = new BitSet();

  /**
   * Masks whose bits are also at hand in a temporary row, which spares a compare and its select the
   * round trip.
   */
  private final SequencedMap<Pair, Operand> unpacked = new LinkedHashMap<>();

  /** {@code isaTwins} is asked only in a style that uses vectors. */
  public RoutineBuilder(
      Routine.Style style,
      int scalarCount,
      int rowCount,
      Supplier<Map<Computation, Twin>> isaTwins) {
    if (style.usesVectors()) {
      twins.putAll(VectorLoop.ownTwins());
      twins.putAll(isaTwins.get());
    }
    this.style = style;
    this.scalarCount = scalarCount;
    this.rowCount = rowCount;
  }

  /** Starts a block. Blocks are laid out in the order of their labels. */
  public void begin(long label) {
    draft = new Draft();
    labelled.put(label, draft);
    unpacked.clear();
  }

  /** Starts an instruction. The temporaries of the one before are gone. */
  public void instruction(Site site) {
    if (draft.weight >= Routine.SEGMENT_WEIGHT) {
      draft.exit = Exit.to(Exit.NOWHERE);
      draft.continuation = new Draft();
      draft = draft.continuation;
      unpacked.clear();
    }
    if (draft.instructions++ == 0) {
      draft.site = site;
    }
    while (unpacked.size() > MAX_UNPACKED_MASKS) {
      unpacked.pollFirstEntry();
    }
    busyTemporaries.clear();
    for (Operand row : unpacked.values()) {
      busyTemporaries.set(row.value() - rowCount);
    }
    if (style == Routine.Style.OBSERVED) {
      anything(wave -> wave.supervisor.observe(wave, site));
    }
  }

  /** Ends a block. If it holds no instruction, {@code site} stands for its place. */
  public void end(Site site, Exit exit) {
    if (draft.site == null) {
      draft.site = site;
    }
    draft.exit = exit;
  }

  public Routine finish(long entry) {
    return new Assembly(labelled, scalarCount, rowCount).finish(entry, style);
  }

  /** A row that lasts until the next instruction, or until the exec mask changes. */
  public Operand temporary() {
    int index = busyTemporaries.nextClearBit(0);
    busyTemporaries.set(index);
    return Operand.row(rowCount + Objects.checkIndex(index, Wave.TEMPORARIES));
  }

  /** Computes a row from up to three operands. */
  public void assign(Operand result, Narrow function, Operand... operands) {
    List<Operand> inputs =
        List.of(
            operands[0],
            operands.length > 1 ? operands[1] : Operand.ZERO,
            operands.length > 2 ? operands[2] : Operand.ZERO);
    add(new ComputeStep(function, twins.get(function), inputs, List.of(result)));
  }

  /** Computes a temporary from up to three operands. */
  public Operand compute(Narrow function, Operand... operands) {
    Operand result = temporary();
    assign(result, function, operands);
    return result;
  }

  public void assignWide(Pair result, Wide function, List<Pair> operands, Operand flag) {
    List<Operand> inputs = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      inputs.addAll((i < operands.size() ? operands.get(i) : Pair.ZERO).halves());
    }
    inputs.add(flag);
    add(new ComputeStep(function, twins.get(function), inputs, result.halves()));
  }

  public void move(Operand result, Operand value) {
    assign(result, MOVE, value);
  }

  public void select(Operand result, Operand truth, Operand ifTrue, Operand ifFalse) {
    assign(result, SELECT, truth, ifTrue, ifFalse);
  }

  public Operand dwordsToBytes(Operand count) {
    return compute(SHIFT_LEFT, count, Operand.constant(2));
  }

  /** Copies bit {@code bits - 1} of a row into those above it. */
  public void signExtend(Operand row, int bits) {
    assign(row, SIGN_EXTEND, row, Operand.constant(32 - bits));
  }

  /** A value with its sign bit first cleared, then flipped, as asked. */
  public Operand withSign(Operand value, int signBit, boolean absolute, boolean negated) {
    int clear = absolute ? signBit : 0;
    int flip = negated ? signBit : 0;
    if (value.kind() == Operand.Kind.CONSTANT) {
      return Operand.constant(CLEAR_AND_FLIP.apply(value.value(), clear, flip, 0));
    }
    return absolute || negated
        ? compute(CLEAR_AND_FLIP, value, Operand.constant(clear), Operand.constant(flip))
        : value;
  }

  /** Each lane's bit of a uniform mask, as a truth value. */
  public Operand unpack(Pair mask) {
    Operand truth = unpacked.get(mask);
    if (truth == null) {
      truth = compute(UNPACK, mask.low(), mask.high(), Operand.LANE);
      unpacked.put(mask, truth);
    }
    return truth;
  }

  /** Sets a scalar pair from the lanes' truth values, which the caller must not overwrite. */
  public void pack(Pair mask, Operand truth) {
    if (mask.equals(Pair.EXEC)) {
      pack(Pair.scalars(Wave.SPARE), truth);
      copy(mask, Pair.scalars(Wave.SPARE));
      return;
    }
    add(new PackStep(truth, mask));
    if (truth.kind() == Operand.Kind.ROW && truth.value() >= rowCount) {
      unpacked.put(mask, truth);
    }
  }

  public void load(Access access, Address address, List<Operand> results) {
    count(access, address, " read");
    add(new LoadStep(access, address, results));
  }

  public void store(Access access, Address address, List<Operand> data) {
    count(access, address, " written");
    add(new StoreStep(access, address, data));
  }

  /** Changes some bits of a dword, through an access to single bytes. */
  public void storeMasked(Access access, Address address, Operand set, Operand cleared) {
    count(access, address, " written");
    add(new MaskedStoreStep(access, address, set, cleared));
  }

  /** The high halves count only for an access of eight bytes. */
  public void atomic(
      Access access,
      Address address,
      AtomicOperation operation,
      Pair first,
      Pair second,
      Pair result) {
    count(access, address, " updated atomically");
    add(new AtomicStep(access, address, operation, first, second, result));
  }

  private void count(Access access, Address address, String verb) {
    if (style == Routine.Style.OBSERVED) {
      acrossLanes(
          List.of(address.enabled()),
          List.of(),
          wave -> {
            long lanes =
                IntStream.range(0, Wave.LANES)
                    .filter(
                        i -> (wave.exec() >> i & 1) != 0 && address.enabled().read(wave, i) != 0)
                    .count();
            wave.supervisor.count(access.space.label + verb, access.size * (int) lanes);
          });
    }
  }

  /** Reports memory traffic that an action causes, if the routine is observed. */
  public void countTraffic(String kind, int bytes) {
    if (style == Routine.Style.OBSERVED) {
      checked(List.of(), List.of(), wave -> wave.supervisor.count(kind, bytes));
    }
  }

  /** Sets a scalar pair from a uniform value. */
  public void copy(Pair result, Pair value) {
    int first = result.low().value();
    scalar(value.halves(), result.halves(), wave -> wave.setPair(first, value.uniform(wave)));
  }

  /**
   * An action that computes all of its output scalars from its input scalars, and does nothing
   * else.
   */
  public void scalar(List<Operand> inputs, List<Operand> outputs, WaveAction action) {
    add(new WaveStep(Reach.PURE, inputs, outputs, action));
  }

  /** A scalar action that may also read memory or fault. */
  public void checked(List<Operand> inputs, List<Operand> outputs, WaveAction action) {
    add(new WaveStep(Reach.SCALARS, inputs, outputs, action));
  }

  /** An action that may also use any lane of its rows, write memory, or change the mode. */
  public void acrossLanes(List<Operand> inputs, List<Operand> outputs, WaveAction action) {
    add(new WaveStep(Reach.ROWS, inputs, outputs, action));
  }

  /** An action that picks its registers as it runs, or looks at all of them. */
  public void anything(WaveAction action) {
    anything(List.of(), List.of(), action);
  }

  /** The same, for an action that uses temporaries, which it has to declare. */
  public void anything(List<Operand> inputs, List<Operand> outputs, WaveAction action) {
    add(new WaveStep(Reach.EVERYTHING, inputs, outputs, action));
  }

  /** Ends the block in a fault, for a wave that gets this far. */
  public void refuse(Site site, String detail) {
    acrossLanes(
        List.of(),
        List.of(),
        wave -> {
          throw wave.illegal(site, detail);
        });
    end(site, Exit.END);
  }

  /** Ends the block with a complaint about the object, for a wave that gets this far. */
  public void unsupported(Site site, String cause) {
    acrossLanes(
        List.of(),
        List.of(),
        _ -> {
          CompilerDirectives.transferToInterpreter();
          throw new BadObjectException(cause);
        });
    end(site, Exit.END);
  }

  private void add(Step step) {
    draft.steps.add(step);
    draft.weight += step.weight();
    if (step.writesExec()) {
      unpacked.clear();
    }
    for (Operand output : step.outputs) {
      if (output.kind() == Operand.Kind.SCALAR && !unpacked.isEmpty()) {
        unpacked.keySet().removeIf(mask -> mask.low().equals(output) || mask.high().equals(output));
      }
    }
  }
}
