package dev.lowtide.check.prove.wave;

import static java.util.Objects.requireNonNull;

import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.check.prove.model.AreaAccess;
import dev.lowtide.check.prove.model.Dependence;
import dev.lowtide.check.prove.model.Journal;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.check.prove.model.Sharing;
import dev.lowtide.check.prove.wave.Behaviour.Fault;
import dev.lowtide.check.prove.wave.Behaviour.Touch;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import dev.lowtide.term.Simplifier;
import dev.lowtide.term.Table;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Loads and stores at a machine's addresses. It guesses the region from how an address is made. A
 * wrong guess does no harm, since the access must then be proved to lie inside that region.
 */
final class Addresses {
  private final AnyLaunch launch;
  private final Simplifier simplifier;
  private final Lanes lanes;
  private final KernelModel model;
  private final Sharing sharing;
  private final Journal memory;

  /** Ones in the bytes that this lane has written. */
  private final Journal written;

  private final Map<Area, Dependence> movable = new LinkedHashMap<>();
  private final NavigableMap<Long, Supplier<Area>> fixed = new TreeMap<>();
  private final Map<KernelModel.Section, Area> sections = new HashMap<>();
  private final Area scratch;
  private final List<Touch> touches = new ArrayList<>();
  private final List<Fault> faults;

  Addresses(AnyLaunch launch, KernelModel model, Lanes lanes, Sharing sharing, List<Fault> faults) {
    this.launch = launch;
    this.simplifier = launch.simplifier();
    this.model = model;
    this.lanes = lanes;
    this.sharing = sharing;
    this.faults = faults;
    Bits pointer = launch.arguments().base();
    scratch =
        new Area(
            "scratch memory",
            pointer.constant(0),
            pointer.constant(model.scratch().bytes() / Wave.LANES),
            Integer.BYTES,
            true);
    var junk = new Table(Integer.SIZE);
    memory =
        new Journal(
            simplifier,
            (region, index) ->
                region.equals(scratch)
                    ? junk.at(index, lanes.number())
                    : region.first(index, simplifier));
    written = Journal.ofZeros(simplifier);
    List<Area> regions = new ArrayList<>(launch.buffers().values());
    regions.addAll(List.of(launch.arguments(), launch.packet()));
    for (Area region : regions) {
      var dependence = new Dependence();
      new Formula(region.base()).variables().forEach(dependence::add);
      movable.put(region, dependence);
    }
    model.sections().forEach(section -> fixed.put(section.address(), () -> regionOf(section)));
    if (model.scratch().address() != 0) {
      fixed.put(model.scratch().address(), () -> scratch);
    }
  }

  Behaviour behaviour() {
    return new Behaviour(lanes.exists(), memory, touches, faults);
  }

  private Area regionOf(KernelModel.Section section) {
    return sections.computeIfAbsent(
        section,
        _ -> {
          Bits base = scratch.base().constant(section.address());
          var region =
              new Area(
                  "the object's constants",
                  base,
                  base.constant(section.bytes().length),
                  AnyLaunch.BUFFER_ALIGNMENT,
                  false);
          region.put(0, section.bytes());
          return region;
        });
  }

  /**
   * @param isScalar whether it goes through the scalar cache, which need not see the lane's stores
   * @param proved where the access must be shown to be right, which for a scalar one may be less
   *     than where it happens
   */
  Bits load(Request request, boolean isScalar, Bits proved) {
    Bits value = null;
    for (AreaAccess access : resolve(request, proved)) {
      Bits found = isScalar ? launch.newMemory().load(access) : memory.load(access);
      // The first look at a byte finds any value as it is, and only a later one can find another.
      if (sharing.isWritten(access.region()) && mayHaveTouched(access)) {
        Bits change = Bits.variable(found.width());
        found =
            found.xor((isScalar ? change : lanes.varying(change)).and(sharing.unsteady(access)));
      }
      touches.add(new Touch(access.onlyIf(proved), false, request.place()));
      if (isScalar) {
        if (access.region().equals(scratch)) {
          throw NotProvable.noTerm("a scalar load from scratch memory");
        }
        Bits stale = written.load(access);
        found = found.xor(Bits.variable(found.width()).and(stale));
      }
      value =
          value == null
              ? found
              : simplifier.where(request.happens(), access.happens()).choose(found, value);
    }
    return requireNonNull(value);
  }

  private boolean mayHaveTouched(AreaAccess access) {
    return touches.stream()
        .map(Touch::access)
        .filter(earlier -> earlier.region().equals(access.region()))
        .anyMatch(
            earlier ->
                simplifier
                    .difference(access.offset(), earlier.offset())
                    .map(BigInteger::longValue)
                    .map(distance -> -access.bytes() < distance && distance < earlier.bytes())
                    .orElse(true));
  }

  void store(Request request, Bits value) {
    for (AreaAccess access : resolve(request, request.happens())) {
      touches.add(new Touch(access, true, request.place()));
      memory.store(access, value);
      written.mark(access);
    }
  }

  /** An access at a 64-bit address. */
  record Request(Space space, Bits happens, Bits address, int bytes, int alignment, String place) {}

  private List<AreaAccess> resolve(Request request, Bits proved) {
    List<Area> candidates = candidates(request);
    List<AreaAccess> accesses = new ArrayList<>();
    Bits lost = proved;
    for (Area region : candidates) {
      Bits offset = simplifier.of(offsetIn(region, request, proved));
      var access =
          new AreaAccess(region, request.happens(), offset, request.bytes(), request.alignment());
      Bits isHere = candidates.size() == 1 ? Bits.of(1, 1) : region.holds(offset, 1);
      accesses.add(access.onlyIf(isHere));
      lost = lost.and(isHere.not());
    }
    faults.add(new Fault(lost, request.place() + " may touch no buffer"));
    return accesses;
  }

  private List<Area> candidates(Request request) {
    return switch (request.space()) {
      case GLOBAL_WIDE, GLOBAL_NARROW -> global(request);
      case PARAMETERS -> List.of(launch.arguments());
      case SCRATCH -> List.of(scratch);
      case CONSTANTS ->
          model.sections().stream()
              .filter(KernelModel.Section::holdsKernel)
              .map(this::regionOf)
              .toList();
      case LOCAL -> throw NotProvable.noTerm("local memory");
      case RETURNS -> throw NotProvable.noTerm("atomics");
    };
  }

  private List<Area> global(Request request) {
    Bits address = simplifier.of(request.address());
    List<Area> regions = new ArrayList<>();
    movable.forEach(
        (region, dependence) -> {
          if (dependence.of(address)) {
            regions.add(region);
          }
        });
    if (!regions.isEmpty()) {
      return regions;
    }
    long sample = new Formula(address).value(_ -> BigInteger.ZERO).longValue();
    return List.of(
        fixed.entrySet().stream()
            .min(Comparator.comparingLong(entry -> Math.abs(entry.getKey() - sample)))
            .map(entry -> entry.getValue().get())
            .orElse(launch.packet()));
  }

  private Bits offsetIn(Area region, Request request, Bits proved) {
    Bits address = request.address();
    int width = region.base().width();
    String outside = request.place() + " may lie outside " + region;
    if (region.equals(scratch)) {
      return inScratch(request, proved, outside);
    }
    if (width < Long.SIZE) {
      // A sum that wraps by less than the lowest address lands in no buffer, which shows by itself.
      boolean isBuffer = launch.buffers().containsValue(region);
      long limit = (1L << width) + (isBuffer ? AnyLaunch.LOWEST_ADDRESS : 0);
      faults.add(new Fault(proved.and(address.isBelow(limit).not()), outside));
    }
    return address.field(0, width).subtract(region.base());
  }

  /** The lanes take turns to have an element of scratch, and each must keep to its own. */
  private Bits inScratch(Request request, Bits proved, String outside) {
    int element = model.scratch().elementBytes();
    int low = Integer.numberOfTrailingZeros(element);
    int high = low + Integer.numberOfTrailingZeros(Wave.LANES);
    Bits address = request.address();
    Bits own = lanes.number().resize(false, Long.SIZE).multiply(address.constant(element));
    Bits ofFirstLane = address.subtract(address.constant(model.scratch().address())).subtract(own);
    Bits last =
        ofFirstLane
            .field(0, low)
            .resize(false, Integer.SIZE)
            .add(Bits.of(Integer.SIZE, request.bytes() - 1));
    Bits offset = ofFirstLane.field(high, Long.SIZE - high).above(ofFirstLane.field(0, low));
    Bits isOwn =
        ofFirstLane
            .field(low, high - low)
            .is(0)
            .and(last.isBelow(element))
            .and(offset.isBelow(1L << 31));
    faults.add(new Fault(proved.and(isOwn.not()), outside));
    return offset.resize(false, scratch.base().width());
  }
}
