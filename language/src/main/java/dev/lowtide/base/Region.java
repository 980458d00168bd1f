package dev.lowtide.base;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Structured control flow, over the blocks of IR or of the DAG. A list of regions starts and ends
 * with a {@link Code}, and has one before and after each {@link If} and {@link Loop}. Two follow
 * each other only after a barrier.
 *
 * <p>A value is used only in the list that defines it and in the lists nested there. It leaves an
 * arm or a loop through a phi of the next {@code Code}. Loop headers have the only other phis.
 *
 * @param <B> the kind of block
 */
public sealed interface Region<B> {
  /** A block. If it has a barrier, that is the last thing that it does before its jump. */
  record Code<B>(B block) implements Region<B> {}

  /** A region that holds others. */
  sealed interface Construct<B> extends Region<B> {}

  /**
   * The block before ends in {@code br condition, then, otherwise}. Both arms jump to the block
   * after, whose phis list {@code then}'s value first. An arm may be one empty block.
   */
  record If<B>(List<Region<B>> then, List<Region<B>> otherwise) implements Construct<B> {}

  /**
   * A do-while loop. The block before jumps to its first block, whose phis list the entry value and
   * then the back edge's. Its last block branches between the first and the block after, in either
   * order. The phis of the block after have one input.
   */
  record Loop<B>(List<Region<B>> body) implements Construct<B> {}

  /** Takes a construct, with the blocks on each side of it. */
  interface ConstructVisitor<B> {
    void visit(B before, Construct<B> construct, B after);
  }

  /** Goes through a list in order. What lies inside a construct is left to its visitor. */
  static <B> void walk(
      List<Region<B>> regions, Consumer<B> onBlock, ConstructVisitor<B> onConstruct) {
    for (int index = 0; index < regions.size(); index++) {
      switch (regions.get(index)) {
        case Code(B block) -> onBlock.accept(block);
        case Construct<B> construct ->
            onConstruct.visit(
                last(regions.subList(0, index)),
                construct,
                first(regions.subList(index + 1, regions.size())));
      }
    }
  }

  /** The same structure over other blocks. */
  static <A, B> List<Region<B>> map(List<Region<A>> regions, Function<A, B> blocks) {
    List<Region<B>> mapped = new ArrayList<>();
    for (Region<A> region : regions) {
      mapped.add(
          switch (region) {
            case Code(A block) -> new Code<>(blocks.apply(block));
            case If(var then, var otherwise) -> new If<>(map(then, blocks), map(otherwise, blocks));
            case Loop(var body) -> new Loop<>(map(body, blocks));
          });
    }
    return mapped;
  }

  /** The block in which control enters a list. */
  static <B> B first(List<Region<B>> regions) {
    return ((Code<B>) regions.getFirst()).block();
  }

  /** The block from which control leaves a list. */
  static <B> B last(List<Region<B>> regions) {
    return ((Code<B>) regions.getLast()).block();
  }
}
