package dev.lowtide.check.prove;

import dev.lowtide.check.prove.ir.Meaning;
import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.check.prove.model.AreaAccess;
import dev.lowtide.check.prove.model.Journal;
import dev.lowtide.check.prove.wave.Behaviour;
import dev.lowtide.check.prove.wave.Behaviour.Touch;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import dev.lowtide.term.Simplifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * The ways in which a lane's machine code could fail to refine a work-item's IR. It refines it if
 * it breaks no rule of the hardware, reads only memory that exists, writes no byte of a buffer that
 * the IR does not write, and leaves in the others what the IR allows.
 */
final class Refinement {
  /**
   * A truth that must never hold.
   *
   * @param values the IR's and the machine code's, if it says that they differ
   */
  record Doubt(Bits holds, String description, List<Bits> values) {}

  private final AnyLaunch launch;
  private final Simplifier simplifier;
  private final Meaning ir;
  private final Behaviour machine;
  private final Map<Area, List<AreaAccess>> irAccesses = new HashMap<>();

  /** Ones in the bytes that the IR writes. */
  private final Journal written;

  private final SequencedMap<Bits, Doubt> doubts = new LinkedHashMap<>();

  private Refinement(AnyLaunch launch, Meaning ir, Behaviour machine) {
    this.launch = launch;
    this.simplifier = launch.simplifier();
    this.ir = ir;
    this.machine = machine;
    written = Journal.ofZeros(simplifier);
    Stream.concat(ir.reads().stream(), ir.writes().stream())
        .forEach(
            access ->
                irAccesses.computeIfAbsent(access.region(), _ -> new ArrayList<>()).add(access));
  }

  /** Those that the simplifier cannot rule out. */
  static List<Doubt> doubts(AnyLaunch launch, Meaning ir, Behaviour machine) {
    var refinement = new Refinement(launch, ir, machine);
    ir.writes().stream().filter(refinement::isInBuffer).forEach(refinement::compare);
    machine.touches().forEach(refinement::justify);
    machine.faults().forEach(fault -> refinement.add(fault.happens(), fault.description()));
    return List.copyOf(refinement.doubts.values());
  }

  private boolean isInBuffer(AreaAccess access) {
    return launch.buffers().containsValue(access.region());
  }

  private void add(Bits happens, String description) {
    add(happens, description, List.of());
  }

  private void add(Bits happens, String description, List<Bits> values) {
    launch.deadline().heed();
    if (!simplifier.holds(happens.not())) {
      doubts.putIfAbsent(
          simplifier.of(happens), new Doubt(simplifier.of(happens), description, values));
    }
  }

  private void compare(AreaAccess write) {
    written.mark(write);
    AreaAccess seen = write.onlyIf(machine.hasWorkItem());
    Bits expected = ir.memory().load(seen);
    Bits actual = machine.memory().load(seen);
    Bits open = ir.open().load(seen);
    boolean mayBeFloat = List.of(Short.BYTES, Float.BYTES, Double.BYTES).contains(write.bytes());
    Bits matters =
        mayBeFloat
            ? seen.happens()
                .and(ir.holdsAnyNan(seen).and(FloatSort.of(actual.width()).isNan(actual)).not())
            : seen.happens();
    for (int first = 0; first < expected.width(); first += Integer.SIZE) {
      int count = Math.min(Integer.SIZE, expected.width() - first);
      Bits one = simplifier.where(seen.happens(), expected.field(first, count));
      Bits other = simplifier.where(seen.happens(), actual.field(first, count));
      Bits free = simplifier.of(open.field(first, count));
      Bits wrong =
          simplifier.byCases(
              free, mask -> differ(seen.happens().and(free.isEqualTo(mask)), one, other, mask));
      add(
          matters.and(wrong),
          "a wrong value may be left in " + write.region(),
          List.of(one, other));
    }
  }

  /** Whether two values differ in a bit that is not open, where a truth holds. */
  private Bits differ(Bits given, Bits one, Bits other, Bits open) {
    Bits x = one.and(open.not());
    Bits y = other.and(open.not());
    return simplifier.agree(given, x, y) ? Bits.of(1, 0) : x.isEqualTo(y).not();
  }

  private void justify(Touch touch) {
    AreaAccess access = touch.access();
    Area region = access.region();
    Bits happens = access.happens();
    add(
        happens.and(access.isAlignedTo(access.alignment()).not()),
        touch.place() + " may be misaligned");
    Bits isSafe = isCovered(access).or(access.isInside());
    if (!touch.writes()) {
      // A compiler may widen an aligned load, so it need only start inside.
      var start = new AreaAccess(region, happens, access.offset(), 1, 1);
      Bits startsInside = isCovered(start).or(start.isInside());
      isSafe =
          isSafe.or(
              startsInside.and(access.isAlignedTo(Integer.highestOneBit(2 * access.bytes() - 1))));
    } else if (isInBuffer(access)) {
      Bits allowed = machine.hasWorkItem().and(written.load(access).is(-1));
      add(happens.and(allowed.not()), touch.place() + " may write bytes that the IR does not");
      // What the IR writes is inside, and only the bits that a memory ignores are left to show.
      isSafe = access.offset().width() == Integer.SIZE ? Bits.of(1, 1) : isSafe;
    } else if (!region.isWritable()) {
      isSafe = Bits.of(1, 0);
    }
    add(happens.and(isSafe.not()), touch.place() + " may be out of bounds in " + region);
  }

  /**
   * A truth under which the IR touches every byte of an access, which is then inside its region.
   */
  private Bits isCovered(AreaAccess access) {
    List<Bits> bytes = new ArrayList<>(Collections.nCopies(access.bytes(), Bits.of(1, 0)));
    for (AreaAccess other : irAccesses.getOrDefault(access.region(), List.of())) {
      Optional<BigInteger> distance =
          simplifier
              .difference(other.offset(), access.offset())
              .filter(some -> some.bitLength() < Short.SIZE);
      if (distance.isPresent()) {
        int start = distance.get().intValue();
        for (int at = Math.max(0, start);
            at < Math.min(bytes.size(), start + other.bytes());
            at++) {
          bytes.set(at, simplifier.of(bytes.get(at).or(other.happens())));
        }
      }
    }
    return bytes.stream().reduce(Bits::and).orElseThrow();
  }
}
