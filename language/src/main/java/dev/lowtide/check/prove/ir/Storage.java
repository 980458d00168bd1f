package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.Access;
import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Memory;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.check.prove.model.Region;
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
  private final Set<Region> variables = new HashSet<>();
  private final List<Access> reads = new ArrayList<>();
  private final List<Access> writes = new ArrayList<>();
  private final Memory bits;

  /** Ones in the bits that may be anything. Stored poison is kept as such bits. */
  private final Memory open;

  /**
   * @param assumption hears of each truth without which behaviour is undefined
   */
  Storage(AnyLaunch launch, Consumer<Bits> assumption) {
    this.simplifier = launch.simplifier();
    this.layout = launch.layout();
    this.assumption = assumption;
    bits =
        new Memory(
            simplifier,
            (region, index) ->
                variables.contains(region)
                    ? Bits.of(Integer.SIZE, 0)
                    : region.first(index, simplifier));
    open =
        new Memory(
            simplifier, (region, _) -> Bits.of(Integer.SIZE, variables.contains(region) ? -1 : 0));
  }

  Meaning meaning(List<Bits> assumptions) {
    return new Meaning(assumptions, reads, writes, bits, open);
  }

  /** A region at any address, of which nothing is known but its size. */
  Region region(String name, IrType pointer, long size, int alignment, boolean isWritable) {
    if (size < 0 || size > Integer.MAX_VALUE) {
      throw NotProvable.noTerm(name + ", which is too large");
    }
    Bits any = Bits.variable(layout.bits(pointer));
    return new Region(
        name, any.and(any.constant(-alignment)), any.constant(size), alignment, isWritable);
  }

  /** A variable on the stack, which starts undefined. */
  Scalar allocate(IrType pointer, long size, int alignment) {
    Region region = region("a variable", pointer, size, alignment, true);
    variables.add(region);
    return Scalar.pointer(region, 0);
  }

  List<Scalar> load(Bits path, Scalar pointer, IrType type, int alignment) {
    List<Scalar> value = null;
    for (Access whole : accesses(path, pointer, layout.storeSize(type), alignment, false)) {
      List<Scalar> found = new ArrayList<>();
      forEachPart(
          type,
          0,
          (offset, part) -> {
            Access access = part(whole, offset, layout.storeSize(part));
            Scalar bytes = Scalar.of(bits.load(access)).opening(open.load(access));
            int width = layout.bits(part);
            // A store of this type would have left zeros in the rest of the last byte.
            Bits isForeign =
                width == bytes.width()
                    ? Scalar.NO
                    : bytes.bits().field(width, bytes.width() - width).is(0).not();
            found.addAll(
                Shapes.repack(
                    List.of(bytes.moved(all -> all.field(0, width)).poisonIf(isForeign)),
                    part.lanes()));
          });
      value =
          value == null
              ? found
              : Scalar.choose(simplifier.where(path, whole.happens()), found, value);
    }
    if (value == null) {
      List<Scalar> none = new ArrayList<>();
      forEachPart(
          type,
          0,
          (_, part) ->
              none.addAll(
                  Collections.nCopies(part.lanes(), Scalar.poison(layout.bits(part.scalar())))));
      return none;
    }
    return value;
  }

  void store(Bits path, Scalar pointer, IrType type, int alignment, List<Scalar> value) {
    for (Access whole : accesses(path, pointer, layout.storeSize(type), alignment, true)) {
      forEachImage(
          type,
          value,
          (offset, image) -> {
            Access access = part(whole, offset, image.width() / Byte.SIZE);
            writes.add(access);
            bits.store(access, image.bits());
            open.store(access, image.open());
          });
    }
  }

  /** Gives a constant region its bytes. */
  void fill(Region region, IrType type, List<Scalar> value) {
    forEachImage(type, value, (offset, image) -> region.put(offset, image.bits()));
  }

  /** The bytes of each part of a value, and of the padding between them. */
  private void forEachImage(IrType type, List<Scalar> value, BiConsumer<Integer, Scalar> action) {
    Deque<Scalar> left = new ArrayDeque<>(value);
    NavigableMap<Integer, Scalar> images = new TreeMap<>();
    forEachPart(
        type,
        0,
        (offset, part) -> {
          List<Scalar> lanes = Stream.generate(left::pop).limit(part.lanes()).toList();
          Scalar whole = Shapes.repack(lanes, 1).getFirst();
          int width = Byte.SIZE * (int) layout.storeSize(part);
          Bits fixed = whole.isPoison().choose(whole.bits().constant(0), whole.open().not());
          images.put(
              offset,
              Scalar.of(whole.bits().resize(false, width))
                  .opening(fixed.resize(false, width).not()));
        });
    for (int at = 0; at < layout.storeSize(type); ) {
      Scalar image = images.getOrDefault(at, Scalar.undefined(Byte.SIZE));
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

  private Access part(Access whole, int offset, long bytes) {
    Bits moved = simplifier.of(whole.offset().add(whole.offset().constant(offset)));
    return new Access(
        whole.region(),
        whole.happens(),
        moved,
        (int) bytes,
        Integer.lowestOneBit(whole.alignment() | offset));
  }

  /** One for each region that the pointer may point into. */
  private List<Access> accesses(
      Bits path, Scalar pointer, long bytes, int alignment, boolean isWrite) {
    SequencedMap<Region, Scalar.Target> targets = pointer.targets();
    if (bytes == 0) {
      return List.of();
    }
    if (targets == null) {
      throw NotProvable.noTerm("a pointer that comes from memory or from a number");
    }
    if (bytes > MOST_BYTES) {
      throw NotProvable.noTerm("an access to " + bytes + " bytes");
    }
    List<Access> accesses = new ArrayList<>();
    Bits hasTarget = Scalar.NO;
    for (Map.Entry<Region, Scalar.Target> entry : targets.entrySet()) {
      Region region = entry.getKey();
      Bits happens = simplifier.of(path.and(entry.getValue().isChosen()));
      if (simplifier.holds(happens.not())) {
        continue;
      }
      var access =
          new Access(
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
