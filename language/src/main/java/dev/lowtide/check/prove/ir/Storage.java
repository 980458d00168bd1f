package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.check.prove.model.AreaAccess;
import dev.lowtide.check.prove.model.Journal;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A work-item's memory, and how values of each type lie in it. */
final class Storage {
  private static final int MOST_BYTES = 1 << 13;

  private final Simplifier simplifier;
  private final DataLayout layout;
  private final Consumer<Bits> assumption;
  private final Set<Area> variables = new HashSet<>();
  private final List<AreaAccess> reads = new ArrayList<>();
  private final List<AreaAccess> writes = new ArrayList<>();
  private final Journal bits;

  /** Ones in the bits that may be anything. Stored poison is kept as such bits. */
  private final Journal open;

  /** See {@link Meaning#holdsAnyNan}. */
  private final Journal nans;

  /**
   * @param assumption hears of each truth without which behaviour is undefined
   */
  Storage(AnyLaunch launch, Consumer<Bits> assumption) {
    this.simplifier = launch.simplifier();
    this.layout = launch.layout();
    this.assumption = assumption;
    nans = Journal.ofZeros(simplifier);
    bits =
        new Journal(
            simplifier,
            (region, index) ->
                variables.contains(region)
                    ? Bits.of(Integer.SIZE, 0)
                    : region.first(index, simplifier));
    open =
        new Journal(
            simplifier, (region, _) -> Bits.of(Integer.SIZE, variables.contains(region) ? -1 : 0));
  }

  Meaning meaning(List<Bits> assumptions) {
    return new Meaning(assumptions, reads, writes, bits, open, nans);
  }

  /** A region at any address, of which nothing is known but its size. */
  Area region(String name, IrType pointer, long size, int alignment, boolean isWritable) {
    if (size < 0 || size > Integer.MAX_VALUE) {
      throw NotProvable.noTerm(name + ", which is too large");
    }
    Bits any = Bits.variable(layout.bits(pointer));
    return new Area(
        name, any.and(any.constant(-alignment)), any.constant(size), alignment, isWritable);
  }

  /** A variable on the stack, which starts undefined. */
  ScalarTerm allocate(IrType pointer, long size, int alignment) {
    Area region = region("a variable", pointer, size, alignment, true);
    variables.add(region);
    return ScalarTerm.pointer(region, 0);
  }

  List<ScalarTerm> load(Bits path, ScalarTerm pointer, IrType type, int alignment) {
    List<ScalarTerm> value = null;
    for (AreaAccess whole : accesses(path, pointer, layout.storeSize(type), alignment, false)) {
      List<ScalarTerm> found = new ArrayList<>();
      forEachPart(
          type,
          0,
          (offset, part) -> {
            AreaAccess access = part(whole, offset, layout.storeSize(part));
            ScalarTerm bytes = ScalarTerm.of(bits.load(access)).opening(open.load(access));
            int width = layout.bits(part);
            // A store of this type would have left zeros in the rest of the last byte.
            Bits isForeign =
                width == bytes.width()
                    ? ScalarTerm.NO
                    : bytes.bits().field(width, bytes.width() - width).is(0).not();
            found.addAll(
                ValueShapes.repack(
                    List.of(bytes.moved(all -> all.field(0, width)).poisonIf(isForeign)),
                    part.lanes()));
          });
      value =
          value == null
              ? found
              : ScalarTerm.choose(simplifier.where(path, whole.happens()), found, value);
    }
    if (value == null) {
      List<ScalarTerm> none = new ArrayList<>();
      forEachPart(
          type,
          0,
          (_, part) ->
              none.addAll(
                  Collections.nCopies(
                      part.lanes(), ScalarTerm.poison(layout.bits(part.scalar())))));
      return none;
    }
    return value;
  }

  void store(Bits path, ScalarTerm pointer, IrType type, int alignment, List<ScalarTerm> value) {
    for (AreaAccess whole : accesses(path, pointer, layout.storeSize(type), alignment, true)) {
      forEachImage(
          type,
          value,
          (offset, image) -> {
            AreaAccess access = part(whole, offset, image.width() / Byte.SIZE);
            writes.add(access);
            bits.store(access, image.bits());
            open.store(access, image.open());
            nans.store(
                access,
                image
                    .isAnyNan()
                    .choose(Meaning.markOfNan(access.bytes()), image.bits().constant(0)));
          });
    }
  }

  /** Gives a constant region its bytes. */
  void fill(Area region, IrType type, List<ScalarTerm> value) {
    forEachImage(type, value, (offset, image) -> region.put(offset, image.bits()));
  }

  /** The bytes of each part of a value, and of the padding between them. */
  private void forEachImage(
      IrType type, List<ScalarTerm> value, BiConsumer<Integer, ScalarTerm> action) {
    Deque<ScalarTerm> left = new ArrayDeque<>(value);
    NavigableMap<Integer, ScalarTerm> images = new TreeMap<>();
    forEachPart(
        type,
        0,
        (offset, part) -> {
          List<ScalarTerm> lanes = Stream.generate(left::pop).limit(part.lanes()).toList();
          ScalarTerm whole = ValueShapes.repack(lanes, 1).getFirst();
          int width = Byte.SIZE * (int) layout.storeSize(part);
          Bits fixed = whole.isPoison().choose(whole.bits().constant(0), whole.open().not());
          Bits isAnyNan = part instanceof IrType.FloatType ? whole.isAnyNan() : ScalarTerm.NO;
          images.put(
              offset,
              new ScalarTerm(
                  whole.bits().resize(false, width),
                  ScalarTerm.NO,
                  fixed.resize(false, width).not(),
                  isAnyNan,
                  null));
        });
    for (int at = 0; at < layout.storeSize(type); ) {
      ScalarTerm image = images.getOrDefault(at, ScalarTerm.undefined(Byte.SIZE));
      action.accept(at, image);
      at += image.width() / Byte.SIZE;
    }
  }

  /** A part is a scalar, or a vector whose lanes are no whole bytes. */
  private void forEachPart(IrType type, int offset, BiConsumer<Integer, IrType> action) {
    if (!type.isAggregate()
        && (type.equals(type.scalar()) || layout.bits(type.scalar()) % Byte.SIZE != 0)) {
      action.accept(offset, type);
      return;
    }
    for (int index = 0; index < type.memberCount(); index++) {
      forEachPart(type.member(index), offset + (int) layout.offset(type, index), action);
    }
  }

  private AreaAccess part(AreaAccess whole, int offset, long bytes) {
    Bits moved = simplifier.of(whole.offset().add(whole.offset().constant(offset)));
    return new AreaAccess(
        whole.region(),
        whole.happens(),
        moved,
        (int) bytes,
        Integer.lowestOneBit(whole.alignment() | offset));
  }

  /** One for each region that the pointer may point into. */
  private List<AreaAccess> accesses(
      Bits path, ScalarTerm pointer, long bytes, int alignment, boolean isWrite) {
    SequencedMap<Area, ScalarTerm.Target> targets = pointer.targets();
    if (bytes == 0) {
      return List.of();
    }
    if (targets == null) {
      throw NotProvable.noTerm("a pointer that comes from memory or from a number");
    }
    if (bytes > MOST_BYTES) {
      throw NotProvable.noTerm("an access to " + bytes + " bytes");
    }
    List<AreaAccess> accesses = new ArrayList<>();
    Bits hasTarget = ScalarTerm.NO;
    for (Map.Entry<Area, ScalarTerm.Target> entry : targets.entrySet()) {
      Area region = entry.getKey();
      Bits happens = simplifier.of(path.and(entry.getValue().isChosen()));
      if (simplifier.holds(happens.not())) {
        continue;
      }
      var access =
          new AreaAccess(
              region,
              happens,
              simplifier.where(happens, entry.getValue().offset()),
              (int) bytes,
              Math.min(alignment, region.alignment()));
      assumption.accept(happens.not().or(access.isInside()));
      assumption.accept(happens.not().or(access.isAlignedTo(access.alignment())));
      if (!isWrite || region.isWritable()) {
        hasTarget = hasTarget.or(happens);
        accesses.add(access);
      }
    }
    assumption.accept(path.not().or(hasTarget.and(pointer.isPoison().not())));
    if (!isWrite) {
      reads.addAll(accesses);
    }
    return accesses;
  }
}
