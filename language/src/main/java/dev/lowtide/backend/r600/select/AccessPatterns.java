package dev.lowtide.backend.r600.select;

import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.Alu;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.code.WriteOp;
import dev.lowtide.backend.r600.lower.ConstantBufferNode;
import dev.lowtide.backend.r600.lower.ConstantFetchNode;
import dev.lowtide.backend.r600.lower.DwordLoadNode;
import dev.lowtide.backend.r600.lower.DwordStoreNode;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.memory.AtomicNode;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.dag.nodes.memory.StoreNode;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;

/** Memory accesses: fetches and RAT writes for global memory, and ALU instructions for the LDS. */
final class AccessPatterns {
  private static final int GLOBAL_BUFFER = 1;
  private static final int TEXT_BUFFER = 2;
  private static final int PARAMETER_BUFFER = 3;

  /** Where RAT 0 leaves what its atomics return, by Mesa's numbering. */
  private static final int RETURN_BUFFER = 160;

  private static final int FETCH_OFFSETS = 1 << 16;
  private static final List<Task.Touch> WRITES_GLOBAL = List.of(new Task.Touch(Space.GLOBAL, true));
  private static final List<Task.Touch> WRITES_LOCAL = List.of(new Task.Touch(Space.LOCAL, true));
  private static final List<Task.Touch> WRITES_BOTH =
      List.of(WRITES_GLOBAL.getFirst(), WRITES_LOCAL.getFirst());

  private final Places places;
  private final PrivateMemory stack;

  AccessPatterns(Places places) {
    this.places = places;
    stack = new PrivateMemory(places);
  }

  void emit(MemoryNode node) {
    boolean local = node.access().space() == Space.LOCAL;
    switch (node) {
      case LoadNode load ->
          places.define(load.result(), local ? List.of(localLoad(load)) : fetch(load));
      case ConstantFetchNode fetch -> places.define(fetch.result(), constant(fetch));
      case StoreNode store -> localStore(store);
      case DwordLoadNode load -> places.define(load.result(), List.of(stack.load(load.address())));
      case DwordStoreNode store when store.access().space() == Space.PRIVATE -> stack.store(store);
      case DwordStoreNode store -> globalStore(store);
      case AtomicNode atomic ->
          places.define(
              atomic.result(), List.of(local ? localAtomic(atomic) : globalAtomic(atomic)));
      default -> throw new IllegalStateException("R600 has no pattern for " + node);
    }
  }

  /** {@link Acknowledgements} later removes the waits that have nothing to wait for. */
  void fence() {
    places.add(new Task.Await(WRITES_BOTH));
  }

  void barrier() {
    fence();
    places.add(new Task.Compute(List.of(Alu.of(AluOp.GROUP_BARRIER, null)), null, WRITES_BOTH));
  }

  private static List<Task.Touch> reading(LoadNode load) {
    return load.access().space().isReadOnly()
        ? List.of()
        : List.of(new Task.Touch(load.access().space(), load.access().isVolatile()));
  }

  private List<Input.Register> constant(ConstantFetchNode node) {
    List<Input.Register> results =
        places.kernel().tuple(Variable.Kind.ORDINARY, R600Kernel.CHANNELS);
    places.add(
        new Task.Fetch(
            results,
            places.inRegister(places.of(node.address())),
            Task.Fetch.CONSTANTS + node.access().space().constantBuffer(),
            0,
            node.access().bytes(),
            true,
            List.of()));
    return results;
  }

  /** An offset is split off only where the base cannot have wrapped below zero. */
  private List<Input.Register> fetch(LoadNode load) {
    Value base = load.address();
    int offset = 0;
    if (base.node() instanceof AddNode sum
        && sum.y().isConstant()
        && sum.y().longValue() < FETCH_OFFSETS
        && (sum.x().knownBits().isNonNegative() || sum.x().node() instanceof ConstantBufferNode)) {
      offset = (int) sum.y().longValue();
      base = sum.x();
    }
    int buffer =
        load.access().space() == Space.PARAMETER
            ? PARAMETER_BUFFER
            : isInTables(load.address(), 3) ? TEXT_BUFFER : GLOBAL_BUFFER;
    List<Input.Register> results =
        load.type().isVector()
            ? places.kernel().tuple(Variable.Kind.ORDINARY, load.type().lanes())
            : List.of(places.scalar());
    places.add(
        new Task.Fetch(
            results,
            places.inRegister(places.of(base)),
            buffer,
            offset,
            load.access().bytes(),
            load.isSigned(),
            reading(load)));
    return results;
  }

  /**
   * Whether an address plainly comes from the constant tables. Any other may be in either buffer.
   */
  private static boolean isInTables(Value address, int depth) {
    return address.node().attributes() == LaunchValue.CONSTANT_POINTER
        || (depth > 0
            && address.node() instanceof AddNode sum
            && (isInTables(sum.x(), depth - 1) || isInTables(sum.y(), depth - 1)));
  }

  /** A masked write has its value in X and its mask in W. */
  private void globalStore(DwordStoreNode store) {
    Value mask = store.mask();
    List<Input.Register> data =
        mask == null
            ? places.inTuple(places.dwords(store.value()))
            : places.inChannels(List.of(places.of(store.value()), places.of(mask)), List.of(0, 3));
    Input.Register index = places.inTuple(places.dwords(store.address())).getFirst();
    places.add(
        new Task.Write(
            mask == null ? WriteOp.STORE_RAW : WriteOp.MSKOR,
            data,
            index,
            0,
            Task.Receipt.NONE,
            WRITES_GLOBAL));
  }

  /**
   * The operand is in X and an expected value in W. Y says where in the return buffer the old value
   * goes.
   */
  private Input globalAtomic(AtomicNode node) {
    // An exchange exists only in the returning form.
    boolean returns = node.result().isUsed() || node.update() == AtomicNode.Update.EXCHANGE;
    SequencedMap<Integer, Input> data = new TreeMap<>(Map.of(0, places.of(node.value())));
    if (returns) {
      data.put(1, returnAddress());
    }
    if (node.update() == AtomicNode.Update.COMPARE_EXCHANGE) {
      data.put(3, places.of(node.expected()));
    }
    List<Input.Register> channels =
        places.inChannels(List.copyOf(data.values()), List.copyOf(data.keySet()));
    Input.Register index =
        places
            .inTuple(
                List.of(
                    places.compute(AluOp.LSHR, places.of(node.address()), new Input.Constant(2))))
            .getFirst();
    places.add(
        new Task.Write(
            names(node).global(),
            channels,
            index,
            0,
            returns ? Task.Receipt.NOW : Task.Receipt.NONE,
            WRITES_GLOBAL));
    Input.Register old = places.scalar();
    if (returns) {
      places.add(
          new Task.Fetch(List.of(old), channels.get(1), RETURN_BUFFER, 0, 4, false, WRITES_GLOBAL));
    }
    return old;
  }

  /** A number that no other running work-item has: its lane, within its wave, within its engine. */
  private Input returnAddress() {
    List<Input.Register> lane = places.kernel().tuple(Variable.Kind.ORDINARY, 2);
    Input allLanes = new Input.Constant(-1);
    places.add(
        new Task.Compute(
            List.of(
                Alu.of(AluOp.MBCNT_32LO_ACCUM_PREV_INT, lane.get(0), allLanes),
                Alu.of(AluOp.MBCNT_32HI_INT, lane.get(1), allLanes)),
            null,
            List.of()));
    Input wave =
        places.compute(
            AluOp.MULADD_UINT24,
            Input.Special.SE_ID,
            new Input.Constant(256),
            Input.Special.HW_WAVE_ID);
    return places.compute(AluOp.MULADD_UINT24, wave, new Input.Constant(64), lane.getFirst());
  }

  private Input localLoad(LoadNode load) {
    AluOp op =
        switch (load.access().bytes()) {
          case 1 -> load.isSigned() ? AluOp.LDS_BYTE_READ_RET : AluOp.LDS_UBYTE_READ_RET;
          case 2 -> load.isSigned() ? AluOp.LDS_SHORT_READ_RET : AluOp.LDS_USHORT_READ_RET;
          default -> AluOp.LDS_READ_RET;
        };
    return local(op, reading(load), places.of(load.address()));
  }

  private void localStore(StoreNode store) {
    int bytes = store.access().bytes();
    local(
        bytes == 1 ? AluOp.LDS_BYTE_WRITE : bytes == 2 ? AluOp.LDS_SHORT_WRITE : AluOp.LDS_WRITE,
        WRITES_LOCAL,
        places.of(store.address()),
        places.of(store.value()));
  }

  private Input localAtomic(AtomicNode node) {
    boolean returns = node.result().isUsed() || node.update() == AtomicNode.Update.EXCHANGE;
    AluOp op = AluOp.valueOf("LDS_" + names(node).local() + (returns ? "_RET" : ""));
    return node.update() == AtomicNode.Update.COMPARE_EXCHANGE
        ? local(
            op,
            WRITES_LOCAL,
            places.of(node.address()),
            places.of(node.expected()),
            places.of(node.value()))
        : local(op, WRITES_LOCAL, places.of(node.address()), places.of(node.value()));
  }

  /** An LDS instruction, and the move of what it returns, if anything, out of the queue. */
  private Input local(AluOp op, List<Task.Touch> touches, Input... sources) {
    Input.Register result = places.scalar();
    Alu access = new Alu(op, null, places.withinPorts(sources));
    places.add(
        new Task.Compute(
            List.of(access),
            op.fillsQueue() ? Alu.of(AluOp.MOV, result, Input.Special.OQAP) : null,
            touches));
    return result;
  }

  /** An update's instruction on global memory, and the middle of its name on the LDS. */
  private record Names(WriteOp global, String local) {}

  private static Names names(AtomicNode node) {
    return switch (node.update()) {
      case EXCHANGE -> new Names(WriteOp.XCHG_INT, "WRXCHG");
      case COMPARE_EXCHANGE -> new Names(WriteOp.CMPXCHG_INT, "CMPST");
      case ADD -> new Names(WriteOp.ADD, "ADD");
      case SUBTRACT -> new Names(WriteOp.SUB, "SUB");
      case AND -> new Names(WriteOp.AND, "AND");
      case OR -> new Names(WriteOp.OR, "OR");
      case XOR -> new Names(WriteOp.XOR, "XOR");
      case SIGNED_MINIMUM -> new Names(WriteOp.MIN_INT, "MIN_INT");
      case SIGNED_MAXIMUM -> new Names(WriteOp.MAX_INT, "MAX_INT");
      case UNSIGNED_MINIMUM -> new Names(WriteOp.MIN_UINT, "MIN_UINT");
      case UNSIGNED_MAXIMUM -> new Names(WriteOp.MAX_UINT, "MAX_UINT");
      case INCREMENT -> new Names(WriteOp.INC_UINT, "INC");
      case DECREMENT -> new Names(WriteOp.DEC_UINT, "DEC");
    };
  }
}
