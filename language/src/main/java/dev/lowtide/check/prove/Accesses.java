package dev.lowtide.check.prove;

import dev.lowtide.base.ShaderPort;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.Value;
import dev.lowtide.term.Bits;
import dev.lowtide.term.ByteMap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What nodes read and write. At each chain, memory that can be written may hold anything. */
final class Accesses {
  /**
   * Some bytes that are read or written, if the truth {@code happens}.
   *
   * @param place a {@link Space} or a {@link ShaderPort}
   */
  record Span(Object place, Bits address, Bits data, int alignment, Bits happens) {
    int bytes() {
      return data.width() / Byte.SIZE;
    }

    Bits at(int index) {
      return address.add(address.constant(index));
    }

    Bits isAligned() {
      int zeros = Integer.numberOfTrailingZeros(alignment);
      return zeros == 0 ? Bits.of(1, 1) : address.field(0, zeros).is(0);
    }
  }

  /** All that one node does, and what it takes for granted. */
  record Trace(List<Bits> results, List<Span> reads, List<Span> writes, List<Bits> facts) {}

  private final Function<DagNode, List<Bits>> operands;
  private final Map<DagNode, Trace> traces = new HashMap<>();
  private final Map<Object, ByteMap> memories = new HashMap<>();
  private final Map<LaunchValue, Bits> launchValues = new EnumMap<>(LaunchValue.class);

  /**
   * @param operands gives the terms of a node's operands that are no chains
   */
  Accesses(Function<DagNode, List<Bits>> operands) {
    this.operands = operands;
  }

  /** Empty for a node that is no {@link Effect}. */
  Trace of(DagNode node) {
    Trace trace = traces.get(node);
    if (trace == null) {
      trace = on(node, operands.apply(node));
      traces.put(node, trace);
    }
    return trace;
  }

  /** What a node would do with these operands. */
  Trace on(DagNode node, List<Bits> inputs) {
    var item = new Recorder(node);
    List<Bits> results = node instanceof Effect effect ? effect.state(item, inputs) : List.of();
    return new Trace(results, item.reads, item.writes, item.facts);
  }

  /** What a place holds once a chain is done. */
  ByteMap memory(Object place, Value chain) {
    return memories.computeIfAbsent(List.of(place, chain), _ -> ByteMap.any());
  }

  private final class Recorder implements TermItem {
    private final DagNode node;
    private final List<Span> reads = new ArrayList<>();
    private final List<Span> writes = new ArrayList<>();
    private final List<Bits> facts = new ArrayList<>();

    Recorder(DagNode node) {
      this.node = node;
    }

    @Override
    public Bits launchValue(LaunchValue value, int width) {
      return launchValues.computeIfAbsent(value, _ -> Bits.variable(Long.SIZE)).field(0, width);
    }

    @Override
    public void assume(Bits truth) {
      facts.add(truth);
    }

    private Bits contents(Access access, Bits address) {
      Space space = access.space();
      ByteMap memory =
          space.isReadOnly()
              ? memories.computeIfAbsent(space, _ -> ByteMap.any())
              : memory(space, node.operand(0));
      return memory.load(address, access.bytes());
    }

    @Override
    public Bits load(Access access, Bits address) {
      Bits data = contents(access, address);
      reads.add(new Span(access.space(), address, data, access.alignment(), Bits.of(1, 1)));
      return data;
    }

    @Override
    public void update(Access access, Bits address, Bits happens, UnaryOperator<Bits> function) {
      Bits data = function.apply(contents(access, address));
      writes.add(new Span(access.space(), address, data, access.alignment(), happens));
    }

    @Override
    public void export(ShaderPort target, int dword, Bits bits) {
      writes.add(new Span(target, Bits.of(Integer.SIZE, 4L * dword), bits, 4, Bits.of(1, 1)));
    }
  }
}
