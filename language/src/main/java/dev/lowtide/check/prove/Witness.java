package dev.lowtide.check.prove;

import dev.lowtide.backend.r600.lower.ConstantBufferNode;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.launch.ArgumentSpec;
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
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Makes a launch in which a counterexample's values come about. It gives each buffer an address of
 * its own, works out the address of each load, and puts the wanted value there. That is a guess,
 * since it heeds neither branches nor stores, so the launch has to be replayed.
 */
final class Witness {
  /** Buffer n has the address {@code (n + 1) << REGION_BITS}, and the argument block has 0. */
  private static final int REGION_BITS = 24;

  private static final int MOST_ITEMS = 1 << 16;
  private static final int MOST_REPEATED = 1 << 20;
  private static final int DEEPEST_ADDRESS = 200;

  private final Map<DagNode, BigInteger> wanted = new HashMap<>();
  private final List<DagNode> sources;
  private final List<Integer> offsets;
  private final Launch pattern;
  private final Map<Integer, byte[]> contents = new TreeMap<>();
  private final Map<DagNode, BigInteger> settled = new HashMap<>();
  private final boolean repeats;

  /**
   * @param pattern gives all that the counterexample does not
   * @param repeats whether the first value that is wanted of a buffer fills all of it, so that
   *     every trip of a loop meets it
   */
  Witness(
      StepProof.Result.Counterexample example,
      List<Integer> offsets,
      Launch pattern,
      boolean repeats) {
    this.repeats = repeats;
    this.offsets = offsets;
    this.pattern = pattern;
    sources = new ArrayList<>(example.cone().inputs().keySet());
    example
        .cone()
        .inputs()
        .forEach(
            (node, variable) -> {
              if (example.values().containsKey(variable)) {
                Bits term = example.cone().of(node.result());
                wanted.put(node, value(term, example.values()));
              }
            });
  }

  private static BigInteger value(Bits term, Map<Bits, BigInteger> values) {
    return new Formula(term).value(variable -> values.getOrDefault(variable, BigInteger.ZERO));
  }

  /**
   * @param keepsGrid whether to take the pattern's grid, or the least that has the wanted ids
   */
  Launch launch(boolean keepsGrid) {
    sources.forEach(this::settle);
    NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>(pattern.arguments());
    contents.forEach(
        (index, bytes) ->
            arguments.computeIfPresent(index, (_, spec) -> spec.with(_ -> bytes.clone())));
    return new Launch(
        pattern.name(),
        pattern.location(),
        pattern.kernel(),
        keepsGrid ? pattern.grid() : grid(),
        arguments,
        List.of(),
        false);
  }

  private GridSpec grid() {
    List<Integer> global = new ArrayList<>();
    List<Integer> local = new ArrayList<>();
    long items = 1;
    for (int dimension = 0; dimension < 3; dimension++) {
      local.add(id(LaunchValue.LOCAL_ID_X.in(dimension)) + 1);
      global.add(local.getLast() * (id(LaunchValue.GROUP_ID_X.in(dimension)) + 1));
      items = Math.min(items * global.getLast(), MOST_ITEMS + 1);
    }
    while (global.size() > 1 && global.getLast() == 1) {
      global.removeLast();
      local.removeLast();
    }
    return items > MOST_ITEMS ? pattern.grid() : GridSpec.of(global, local, List.of());
  }

  private int id(LaunchValue which) {
    return sources.stream()
        .filter(node -> node.attributes() == which)
        .mapToInt(node -> settle(node).min(BigInteger.valueOf(MOST_ITEMS)).intValue())
        .findFirst()
        .orElse(0);
  }

  /** What a node that reads memory or the launch gives, once its wanted value is in place. */
  private BigInteger settle(DagNode node) {
    BigInteger value = settled.get(node);
    if (value == null) {
      // In a loop, a load's address may depend on the load itself.
      settled.put(node, BigInteger.ZERO);
      value =
          switch (node) {
            case LoadNode load
                when load.access().space() != Space.LOCAL
                    && load.access().space() != Space.PRIVATE ->
                place(node, address(load), load.access().bytes());
            case ConstantBufferNode dword -> place(node, 4L * dword.index(), 4);
            case LaunchValueNode given when given.attributes().isPointer() ->
                BigInteger.valueOf(given.attributes() == LaunchValue.ARGUMENT_POINTER ? 0 : -1);
            default -> wanted.getOrDefault(node, BigInteger.ZERO);
          };
      settled.put(node, value);
    }
    return value;
  }

  private long address(LoadNode load) {
    List<DagNode> taken = new ArrayList<>();
    var cone =
        new Cone(
            x -> taken.size() < DEEPEST_ADDRESS && StepProof.isNarrowEnough(x) && taken.add(x));
    Bits address = cone.of(load.address());
    Map<Bits, BigInteger> values = new HashMap<>();
    cone.inputs().forEach((node, variable) -> values.put(variable, settle(node)));
    return value(address, values).longValue();
  }

  /** Puts a load's wanted value in memory, if it has one, and returns what is there then. */
  private BigInteger place(DagNode load, long address, int size) {
    BigInteger goal = wanted.get(load);
    int buffer = (int) (address >>> REGION_BITS) - 1;
    ArgumentSpec spec = pattern.arguments().get(buffer);
    if (repeats && goal != null && spec != null && !contents.containsKey(buffer)) {
      long start = (buffer + 1L) << REGION_BITS;
      for (long at = start; at < start + Math.min(spec.type().size(), MOST_REPEATED); at++) {
        byte given = goal.shiftRight(8 * Math.floorMod(at - address, size)).byteValue();
        var _ = update(at, _ -> given);
      }
    }
    BigInteger found = BigInteger.ZERO;
    for (int at = 0; at < size; at++) {
      Byte given = goal == null ? null : goal.shiftRight(8 * at).byteValue();
      int octet = update(address + at, old -> given == null ? old : given);
      found = found.or(BigInteger.valueOf(octet & 0xff).shiftLeft(8 * at));
    }
    return found;
  }

  private byte update(long address, UnaryOperator<Byte> change) {
    int index = (int) (address >>> REGION_BITS) - 1;
    int offset = (int) address & ((1 << REGION_BITS) - 1);
    boolean isArgument = index == -1;
    if (isArgument) {
      while (index + 1 < offsets.size() && offsets.get(index + 1) <= offset) {
        index++;
      }
      offset -= index < 0 ? 0 : offsets.get(index);
    }
    ArgumentSpec spec = pattern.arguments().get(index);
    if (spec == null) {
      return 0;
    }
    if (isArgument && spec.kind() == ArgumentSpec.Kind.BUFFER) {
      return offset < Long.BYTES ? (byte) ((index + 1L) << REGION_BITS >>> (8 * offset)) : 0;
    }
    if (spec.kind() != (isArgument ? ArgumentSpec.Kind.VALUE : ArgumentSpec.Kind.BUFFER)
        || spec.contents().headerBytes() > 0
        || offset >= spec.type().size()) {
      return 0;
    }
    byte[] bytes = contents.computeIfAbsent(index, _ -> spec.toBytes());
    bytes[offset] = change.apply(bytes[offset]);
    return bytes[offset];
  }
}
