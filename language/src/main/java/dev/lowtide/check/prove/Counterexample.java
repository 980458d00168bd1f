package dev.lowtide.check.prove;

import dev.lowtide.check.inputs.Pins;
import dev.lowtide.check.prove.model.AnyGrid;
import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.ir.Parameter;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.Contents;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Values for the variables of a launch, under which a truth holds. Those it does not use are 0. */
final class Counterexample {
  /** What a buffer has besides the dwords that the counterexample reads. */
  private enum Filling {
    TIGHT,
    /** With more zeros at its end, for the other work-items. */
    ROOMY,
    /** With values that show a stray write. */
    RANDOM
  }

  private static final int SPARE_BYTES = 1 << 16;

  private static final int MOST_BYTES = 1 << 24;
  private static final int MOST_ITEMS = 1 << 17;

  private final AnyLaunch launch;
  private final Map<Bits, BigInteger> values;
  private final Map<Area, NavigableMap<Long, Integer>> dwords = new HashMap<>();

  Counterexample(AnyLaunch launch, Map<Bits, BigInteger> values) {
    this.launch = launch;
    this.values = values;
  }

  /** The same, with the memory that a truth reads. */
  Counterexample readBy(Bits truth) {
    List<Area> regions = new ArrayList<>(launch.buffers().values());
    regions.add(launch.arguments());
    for (Bits variable : new Formula(truth).variables()) {
      for (Area region : regions) {
        if (region.hasDword(variable)) {
          dwords
              .computeIfAbsent(region, _ -> new TreeMap<>())
              .putIfAbsent(valueOf(variable.operands().getFirst()), (int) valueOf(variable));
        }
      }
    }
    return this;
  }

  private long valueOf(Bits term) {
    return new Formula(term)
        .value(variable -> values.getOrDefault(variable, BigInteger.ZERO))
        .longValue();
  }

  /**
   * Launches that have these values, the likeliest first. The other work-items of one may well be
   * undefined, so each has to be replayed.
   *
   * @param pattern gives the types of the arguments
   */
  List<Launch> launches(Launch pattern, Pins pins) {
    List<Launch> launches = new ArrayList<>();
    Stream.of(true, false)
        .flatMap(isLeast -> grid(pins, isLeast).stream())
        .distinct()
        .forEach(
            grid -> {
              for (Filling filling : Filling.values()) {
                NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>(pattern.arguments());
                arguments.replaceAll(
                    (index, spec) ->
                        pins.arguments().containsKey(index)
                            ? spec
                            : argument(launch.kernel().parameters().get(index), spec, filling));
                launches.add(
                    new Launch(
                        pattern.name(),
                        pattern.location(),
                        pattern.kernel(),
                        grid,
                        arguments,
                        List.of(),
                        false));
              }
            });
    return launches;
  }

  /** The least grid that has the work-item, or else the one with the given sizes. */
  private Optional<GridSpec> grid(Pins pins, boolean isLeast) {
    if (pins.hasGlobal()) {
      return Optional.ofNullable(pins.grid());
    }
    List<Integer> global = new ArrayList<>();
    List<Integer> local = new ArrayList<>();
    List<Integer> offset = new ArrayList<>();
    double items = 1;
    for (AnyGrid.Axis axis : launch.grid().axes()) {
      long size = Math.max(sizeOf(axis.localSize(), isLeast), valueOf(axis.localId()) + 1);
      long all = size * Math.max(sizeOf(axis.groups(), isLeast), valueOf(axis.groupId()) + 1);
      local.add((int) size);
      global.add((int) all);
      offset.add((int) valueOf(axis.offset()) & Integer.MAX_VALUE);
      items *= (double) all;
    }
    while (global.size() > Math.max(1, valueOf(launch.grid().dimensions()))
        && global.getLast() == 1
        && offset.getLast() == 0) {
      List.of(global, local, offset).forEach(List::removeLast);
    }
    return items > MOST_ITEMS ? Optional.empty() : Optional.of(GridSpec.of(global, local, offset));
  }

  private long sizeOf(Bits size, boolean isLeast) {
    return isLeast && launch.simplifier().constant(size).isEmpty() ? 1 : valueOf(size);
  }

  private ArgumentSpec argument(Parameter parameter, ArgumentSpec spec, Filling filling) {
    Area buffer = launch.buffers().get(parameter.index());
    if (spec.kind() == ArgumentSpec.Kind.VALUE) {
      return spec.with(contents(launch.arguments(), launch.offsetOf(parameter), Contents.ZEROS));
    }
    if (buffer == null
        || spec.kind() != ArgumentSpec.Kind.BUFFER
        || spec.contents().headerBytes() > 0) {
      return spec;
    }
    ArrayType type = spec.type();
    long bytes =
        Math.clamp(
            valueOf(buffer.size()) + (filling == Filling.TIGHT ? 0 : SPARE_BYTES), 1, MOST_BYTES);
    var sized =
        new ArrayType(type.scalar(), type.lanes(), (int) Math.ceilDiv(bytes, type.elementSize()));
    return new ArgumentSpec(
        spec.kind(),
        sized,
        contents(
            buffer,
            0,
            filling == Filling.RANDOM ? Contents.random(parameter.index()) : Contents.ZEROS),
        spec.location());
  }

  private Contents contents(Area region, int start, Contents rest) {
    NavigableMap<Long, Integer> known = dwords.getOrDefault(region, new TreeMap<>());
    return type -> {
      byte[] bytes = rest.toBytes(type);
      known.forEach(
          (index, dword) -> {
            for (int part = 0; part < Integer.BYTES; part++) {
              long at = Integer.BYTES * index + part - start;
              if (at >= 0 && at < bytes.length) {
                bytes[(int) at] = (byte) (dword >> (Byte.SIZE * part));
              }
            }
          });
      return bytes;
    };
  }
}
