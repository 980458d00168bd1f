package dev.lowtide.check.prove.wave;

import static java.util.Objects.requireNonNull;

import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.check.prove.model.Paths;
import dev.lowtide.check.prove.model.Sharing;
import dev.lowtide.check.prove.wave.Addresses.Request;
import dev.lowtide.check.prove.wave.Behaviour.Fault;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.IndexedMove;
import dev.lowtide.emulator.engine.MicroOp;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/** Runs a kernel's micro-ops on terms, for any lane of any wave of any launch. */
public final class AnyWave {
  private static final int MOST_JUMPS = 1000;

  private final AnyLaunch launch;
  private final Simplifier simplifier;
  private final KernelModel model;
  private final boolean allowsWildRegisters;
  private final Lanes lanes;
  private final LaneState registers;
  private final Addresses addresses;
  private final List<Fault> faults = new ArrayList<>();

  /** The addresses that the wave has yet to go on at, each with its path. */
  private final SequencedMap<Long, Bits> jumps = new LinkedHashMap<>();

  private String block = "";

  /**
   * @param allowsWildRegisters whether an index past the last register is no fault, and moves junk
   *     or nothing
   */
  public AnyWave(
      AnyLaunch launch,
      KernelModel model,
      Liberties liberties,
      Sharing sharing,
      boolean allowsWildRegisters) {
    this.launch = launch;
    this.simplifier = launch.simplifier();
    this.model = model;
    this.allowsWildRegisters = allowsWildRegisters;
    lanes = new Lanes(simplifier);
    launch.grid().axes().forEach(axis -> lanes.varying(axis.localId()));
    registers =
        new LaneState(
            simplifier,
            lanes,
            new Operators(simplifier, liberties),
            register -> Optional.ofNullable(model.start().get(register)).map(this::atStart));
    addresses = new Addresses(launch, model, lanes, sharing, faults);
  }

  private Bits atStart(Expression value) {
    if (value.is(Operator.CONSTANT)) {
      return Bits.of(Integer.SIZE, value.value());
    }
    KernelModel.Input input = value.detail(KernelModel.Input.class);
    int index = input.index();
    return switch (input.kind()) {
      case LOCAL_ID -> launch.grid().axes().get(index).localId();
      case GROUP_ID -> launch.grid().axes().get(index).groupId();
      case GROUP_COUNT -> launch.grid().axes().get(index).groups();
      case ARGUMENT_POINTER -> launch.arguments().base().element(index, Integer.SIZE);
      case DISPATCH_POINTER -> launch.packet().base().element(index, Integer.SIZE);
      case PARAMETER -> launch.arguments().first(Bits.of(Area.INDEX_BITS, index), simplifier);
    };
  }

  public Behaviour run() {
    run(model.code(), Bits.of(1, 1));
    for (int count = 0; !jumps.isEmpty(); count++) {
      if (count == MOST_JUMPS) {
        throw new NotProvable("the machine code may call or return more than " + count + " times");
      }
      Map.Entry<Long, Bits> next = requireNonNull(jumps.pollFirstEntry());
      try {
        run(model.routines().apply(next.getKey()), next.getValue());
      } catch (BadObjectException | GpuFault e) {
        throw new NotProvable(String.valueOf(e.getMessage()));
      }
    }
    return addresses.behaviour();
  }

  private void run(Microcode code, Bits start) {
    var paths = new Paths<>(launch, code.entry(), first -> successors(code, first));
    paths.walk(
        start,
        (first, path) -> {
          block = placeOf(code, first);
          registers.enter(path);
          int position = first;
          for (; !(code.at(position) instanceof MicroOp.Branch); position++) {
            launch.deadline().heed();
            run(code.at(position));
          }
          var branch = (MicroOp.Branch) code.at(position);
          if (branch.state() == Wave.State.AT_BARRIER) {
            throw NotProvable.noTerm("barriers");
          }
          if (branch.state() == Wave.State.RUNNING) {
            Bits condition = registers.uniform(branch.condition());
            paths.lead(branch.ifTrue(), path.and(condition));
            paths.lead(branch.ifFalse(), path.and(condition.not()));
          }
        },
        head -> "the machine code's loop at " + placeOf(code, head));
  }

  private static String placeOf(Microcode code, int first) {
    return ((MicroOp.Enter) code.at(first)).site().describe();
  }

  private static List<Integer> successors(Microcode code, int first) {
    for (int position = first; ; position++) {
      if (code.at(position) instanceof MicroOp.Branch branch) {
        return branch.state() == Wave.State.RUNNING
            ? List.of(branch.ifTrue(), branch.ifFalse())
            : List.of();
      }
    }
  }

  private void run(MicroOp op) {
    switch (op) {
      case MicroOp.Enter _, MicroOp.Branch _ -> {}
      case MicroOp.Assign assign ->
          registers.write(assign.outputs(), registers.values(assign.inputs()));
      case MicroOp.Load load -> load(load);
      case MicroOp.Store store -> {
        List<Bits> data = registers.values(store.data());
        Request request = request(store.access(), store.address());
        addresses.store(
            request, Bits.join(data.size(), data::get).field(0, Byte.SIZE * request.bytes()));
      }
      case MicroOp.MaskedStore store -> store(store);
      case MicroOp.Atomic _ -> throw NotProvable.noTerm("atomics");
      case MicroOp.Check check ->
          fault(
              speaksForWave().and(registers.uniform(check.condition()).not()),
              "it may break a rule of the hardware");
      case MicroOp.Action action -> run(action.action());
    }
  }

  private void run(WaveAction action) {
    switch (action) {
      case WaveAction.Stop stop -> fault(speaksForWave(), stop.reason());
      case WaveAction.Jump(Expression address) ->
          jumps.merge(
              constant(address, "a jump to a variable address"),
              registers.path(),
              (one, other) -> simplifier.of(one.or(other)));
      case WaveAction.FirstLaneRead(Expression row, Expression scalar) -> {
        Bits value = registers.values(List.of(row)).getFirst();
        Bits junk = registers.junk(scalar);
        registers.write(
            scalar, lanes.mayVary(value) ? junk : lanes.any(registers.exec()).choose(value, junk));
      }
      case WaveAction.LaneRead(Expression row, Expression lane, Expression scalar) ->
          registers.write(scalar, registers.readLane(row, (int) constant(lane, "a variable lane")));
      case WaveAction.LaneWrite(Expression row, Expression lane, Expression value) ->
          registers.writeLane(
              row, (int) constant(lane, "a variable lane"), registers.uniform(value));
      case IndexedMove move -> move(move);
      default -> throw NotProvable.noTerm("an instruction in the block at " + block);
    }
  }

  private long constant(Expression e, String otherwise) {
    return simplifier
        .constant(registers.uniform(e))
        .orElseThrow(() -> NotProvable.noTerm(otherwise))
        .longValue();
  }

  /**
   * Where this lane has to show that what the wave does as a whole is right. If another lane is
   * active, the proof for that one shows it.
   */
  private Bits speaksForWave() {
    Bits exec = registers.exec();
    return simplifier.of(registers.path().and(exec.or(lanes.any(exec).not())));
  }

  private void fault(Bits happens, String what) {
    faults.add(new Fault(happens, "in the block at " + block + ", " + what));
  }

  private Request request(Access access, Address address) {
    List<Bits> values = registers.values(List.of(address.value(), address.enabled()));
    return new Request(
        access.space(),
        simplifier.of(registers.active().and(values.getLast())),
        values.getFirst(),
        access.size(),
        access.alignment(),
        access.site().describe());
  }

  private void load(MicroOp.Load load) {
    Request request = request(load.access(), load.address());
    Bits value;
    if (load.isScalar()) {
      var once =
          new Request(
              request.space(),
              registers.path(),
              request.address(),
              request.bytes(),
              request.alignment(),
              request.place());
      value = addresses.load(once, true, speaksForWave());
    } else {
      Bits found = addresses.load(request, false, request.happens());
      value =
          simplifier.where(registers.active(), request.happens()).choose(found, found.constant(0));
    }
    int count = load.outputs().size();
    Bits dwords = value.resize(false, Integer.SIZE * count);
    registers.write(
        load.outputs(),
        IntStream.range(0, count).mapToObj(part -> dwords.element(part, Integer.SIZE)).toList());
  }

  private void store(MicroOp.MaskedStore store) {
    List<Bits> data = registers.values(store.data());
    Request dword = request(store.access(), store.address());
    for (int index = 0; index < Integer.BYTES; index++) {
      Bits ones = data.getFirst().element(index, Byte.SIZE);
      Bits cleared = data.getLast().element(index, Byte.SIZE);
      Bits changes = simplifier.of(dword.happens().and(cleared.is(0).not().or(ones.is(0).not())));
      var request =
          new Request(
              dword.space(),
              changes,
              dword.address().add(Bits.of(Long.SIZE, index)),
              1,
              1,
              dword.place());
      Bits value = ones;
      if (!simplifier.implies(changes, cleared.is(-1))) {
        // The read is safe if the write is.
        value = addresses.load(request, false, Bits.of(1, 0)).and(cleared.not()).or(ones);
      }
      addresses.store(request, simplifier.where(changes, value));
    }
  }

  private void move(IndexedMove move) {
    List<Bits> values =
        registers.values(
            List.of(move.index(), move.enabled(), move.writes() ? move.value() : Expression.ZERO));
    Bits index = values.getFirst();
    Bits happens = registers.active().and(values.get(1));
    Bits read = registers.junk(Expression.row(0));
    int least = -(move.first() / move.stride());
    int count = 0;
    for (int number = move.first() % move.stride(); number < move.rows(); number += move.stride()) {
      launch.deadline().heed();
      Expression row = Expression.row(number);
      Bits isChosen = simplifier.of(index.is(least + count++));
      if (simplifier.holds(isChosen.not())) {
        continue;
      }
      if (move.writes()) {
        registers.set(row, happens.and(isChosen), values.getLast());
      } else {
        read = simplifier.of(isChosen.choose(registers.values(List.of(row)).getFirst(), read));
      }
    }
    if (!move.writes()) {
      registers.write(move.value(), read);
    }
    if (!allowsWildRegisters) {
      fault(
          happens.and(index.subtract(index.constant(least)).isBelow(count).not()),
          "an index may select no register");
    }
  }
}
