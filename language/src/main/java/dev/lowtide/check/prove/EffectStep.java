package dev.lowtide.check.prove;

import dev.lowtide.check.prove.Accesses.Span;
import dev.lowtide.check.prove.Accesses.Trace;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Use;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.dag.nodes.memory.TokenFactorNode;
import dev.lowtide.term.Bits;
import dev.lowtide.term.ByteMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a rewrite of an access must keep, besides its value. The new accesses stand at the same
 * place in the order of memory, and leave the same bytes. They write no other bytes and none twice,
 * read only what may be read, and are as aligned as they say.
 *
 * @param start the chain that the old and the new nodes follow
 * @param before the old nodes, in their order
 * @param after the new ones
 * @param beside loads that run anyway, and whose bytes may therefore be read
 */
record EffectStep(
    Optional<Value> start, List<DagNode> before, List<DagNode> after, List<DagNode> beside) {
  /**
   * Empty if the chains are not seen to keep the order, or lead through a node without a term.
   *
   * @param made the nodes that the rewrite has made
   */
  static Optional<EffectStep> of(DagNode node, List<Value> replacements, Collection<DagNode> made) {
    List<DagNode> after = made.stream().filter(Effect.class::isInstance).toList();
    if (!Cone.hasChain(node)) {
      return Optional.of(new EffectStep(Optional.empty(), List.of(node), after, List.of()))
          .filter(_ -> !after.stream().anyMatch(EffectStep::needsOrder));
    }
    // A store may take in the one before it, if nothing else waits for that.
    Value own = node.operand(0);
    List<Value> starts =
        own.node() instanceof Effect && own.node().resultCount() == 1
            ? List.of(own, own.node().operand(0))
            : List.of(own);
    Set<DagNode> ordered = new HashSet<>();
    Set<Value> reached = new HashSet<>();
    List<Value> pending = new ArrayList<>(List.of(replacements.getLast()));
    while (!pending.isEmpty()) {
      Value chain = pending.removeLast();
      DagNode next = chain.node();
      if (starts.contains(chain)) {
        reached.add(chain);
      } else if (!after.contains(next) && !(next instanceof TokenFactorNode) && !isRead(next)) {
        return Optional.empty();
      } else if (ordered.add(next)) {
        pending.addAll(chains(next));
      }
    }
    Value start = reached.contains(own) ? own : starts.getLast();
    boolean keepsOrder =
        reached.size() == 1
            && Set.copyOf(chains(node)).size() == 1
            && (start == own || own.hasOneUse())
            && after.stream().filter(EffectStep::needsOrder).allMatch(ordered::contains);
    List<DagNode> before = start == own ? List.of(node) : List.of(own.node(), node);
    return Optional.of(new EffectStep(Optional.of(start), before, after, neighbours(node, made)))
        .filter(_ -> keepsOrder);
  }

  private static List<Value> chains(DagNode node) {
    return node.operands().stream().filter(x -> x.type() == ValueType.CHAIN).toList();
  }

  /** Whether it gives a value and a chain, and may be shared, so that it writes nothing. */
  private static boolean isRead(DagNode node) {
    return node instanceof Effect && node.resultCount() == 2 && node.isShareable();
  }

  private static boolean needsOrder(DagNode node) {
    return Cone.hasChain(node)
        && !(node instanceof MemoryNode read && read.access().space().isReadOnly());
  }

  /** The other loads at the same chain whose addresses have the same base. */
  private static List<DagNode> neighbours(DagNode node, Collection<DagNode> made) {
    if (!(node instanceof LoadNode load)
        || made.stream()
            .noneMatch(
                other ->
                    other instanceof LoadNode wider
                        && wider.access().bytes() > load.access().bytes())) {
      return List.of();
    }
    return load.chain().uses().stream()
        .map(Use::user)
        .filter(
            user ->
                user instanceof LoadNode other
                    && other != load
                    && !other.isDead()
                    && !made.contains(other)
                    && other.base() == load.base())
        .toList();
  }

  /** The bytes that the old nodes write, as they leave them or as the new ones do. */
  List<Bits> memory(Accesses accesses, boolean isNew) {
    List<Bits> bytes = new ArrayList<>();
    List<Span> written = spans(accesses, isNew ? after : before, Trace::writes);
    for (Span span : spans(accesses, before, Trace::writes)) {
      ByteMap memory = accesses.memory(span.place(), start.orElseThrow());
      for (Span write : written) {
        memory =
            write.place().equals(span.place())
                ? memory.store(write.happens(), write.address(), write.data())
                : memory;
      }
      bytes.add(memory.load(span.address(), span.bytes()));
    }
    return bytes;
  }

  /** The truth that the accesses which the program had are as aligned as it says. */
  Bits assumed(Accesses accesses) {
    List<DagNode> given = Stream.concat(before.stream(), beside.stream()).toList();
    return all(
        Stream.concat(
            given.stream().flatMap(node -> accesses.of(node).facts().stream()),
            touched(accesses, given).stream().map(Span::isAligned)));
  }

  /** The truth that the new accesses are allowed. */
  Bits allowed(Accesses accesses) {
    List<Bits> duties =
        new ArrayList<>(touched(accesses, after).stream().map(Span::isAligned).toList());
    List<Span> oldWrites = spans(accesses, before, Trace::writes);
    List<Span> newWrites = spans(accesses, after, Trace::writes);
    for (int index = 0; index < newWrites.size(); index++) {
      Span write = newWrites.get(index);
      for (int offset = 0; offset < write.bytes(); offset++) {
        Bits isFirst = covers(newWrites.subList(0, index), write, offset, Span::bytes).not();
        duties.add(
            write
                .happens()
                .choose(covers(oldWrites, write, offset, Span::bytes).and(isFirst), Bits.of(1, 1)));
      }
    }
    List<Span> oldReads =
        spans(accesses, Stream.concat(before.stream(), beside.stream()).toList(), Trace::reads);
    for (Span read : spans(accesses, after, Trace::reads)) {
      for (int offset = 0; offset < read.bytes() && mayFault(read); offset++) {
        duties.add(
            covers(
                oldReads.stream().map(EffectStep::withPadding).toList(),
                read,
                offset,
                old -> Math.ceilDiv(old.bytes(), old.alignment()) * old.alignment()));
      }
    }
    return all(duties.stream());
  }

  /** R600's parameters and constant buffers may be read anywhere. */
  private static boolean mayFault(Span read) {
    return read.place() instanceof Space space && (space == Space.CONSTANT || !space.isReadOnly());
  }

  /** A stack is made of whole dwords. */
  private static Span withPadding(Span read) {
    return read.place() == Space.PRIVATE && read.alignment() < 4 && read.bytes() <= read.alignment()
        ? new Span(
            read.place(),
            read.address().and(read.address().constant(-4)),
            read.data(),
            4,
            read.happens())
        : read;
  }

  /** The truth that one byte of a span lies within so many bytes of one of the others. */
  private static Bits covers(
      List<Span> others, Span span, int offset, Function<Span, Integer> size) {
    return others.stream()
        .filter(other -> other.place().equals(span.place()))
        .map(
            other ->
                other
                    .happens()
                    .and(span.at(offset).subtract(other.address()).isBelow(size.apply(other))))
        .reduce(Bits.of(1, 0), Bits::or);
  }

  private static List<Span> touched(Accesses accesses, List<DagNode> nodes) {
    return Stream.concat(
            spans(accesses, nodes, Trace::reads).stream(),
            spans(accesses, nodes, Trace::writes).stream())
        .toList();
  }

  private static List<Span> spans(
      Accesses accesses, List<DagNode> nodes, Function<Trace, List<Span>> kind) {
    return nodes.stream().map(accesses::of).map(kind).flatMap(List::stream).toList();
  }

  private static Bits all(Stream<Bits> truths) {
    return truths.reduce(Bits.of(1, 1), Bits::and);
  }
}
