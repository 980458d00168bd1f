package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.base.Region;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lays a function with single-entry loops out as a tree of regions, without copying any code.
 *
 * <p>It walks down the dominator tree. A node that one branch alone leads to goes in that branch's
 * arm. Any other edge stays <em>pending</em>: a flag says which work-items are on it, and it
 * carries the inputs of its target's phis. The target is placed after all that leads to it, under
 * an if on that flag unless it is the only pending one. A loop repeats while the edge to its header
 * is pending. Flags that no branch reads are dead code, so structured input comes out with none.
 */
final class Structurizer {
  /** Deeper ifs are laid out one after the other, which bounds the hardware's mask stack. */
  private static final int MAX_IF_DEPTH = 32;

  /** Each pending edge keeps a flag alive, so their cost grows with the square of their number. */
  private static final int MAX_PENDING = 1024;

  private static final Constant TRUE = Constant.of(true);
  private static final Constant FALSE = Constant.of(false);

  /** The work-items that are on their way to a node, and the inputs of its phis. */
  private record Edge(IrValue flag, List<IrValue> inputs) {}

  /** A list of regions that is being written, and where its work-items go after it. */
  private final class Sequence {
    final List<Region<BasicBlock>> regions = new ArrayList<>();
    final Map<BasicBlock, Edge> pending = new LinkedHashMap<>();
    final Deque<BasicBlock> unplaced;
    final int depth;

    /** Becomes the list that is written to. */
    Sequence(BasicBlock first, int depth, Deque<BasicBlock> unplaced) {
      this.depth = depth;
      this.unplaced = unplaced;
      append(first);
    }

    void append(BasicBlock block) {
      regions.add(new Region.Code<>(block));
      out.moveTo(block);
    }

    /** Too deep a list holds one node, and leaves what that dominates to the list around it. */
    Sequence nested(String name) {
      return new Sequence(
          new BasicBlock(name), depth + 1, depth < MAX_IF_DEPTH ? new ArrayDeque<>() : unplaced);
    }

    void placeNext(List<BasicBlock> nodes) {
      nodes.reversed().forEach(unplaced::push);
    }
  }

  private final LoopForest loops;
  private final Nesting nesting;
  private final IrBuilder out;
  private final Substitution phiValues = new Substitution();

  /** Where work-items wait once they have returned, while others go on to an endless loop. */
  private final BasicBlock end = new BasicBlock("end");

  private Instruction exit;

  private Structurizer(IrFunction function, LoopForest loops) {
    this.loops = loops;
    this.nesting = new Nesting(function, loops);
    this.out = new IrBuilder(function.entry(), function.location());
    this.exit = SingleExit.returnOfAnything(function);
  }

  static PreparedFunction run(IrFunction function, LoopForest loops) {
    var structurizer = new Structurizer(function, loops);
    Sequence body =
        structurizer.new Sequence(new BasicBlock(function.entry().name()), 0, new ArrayDeque<>());
    structurizer.placeBlock(function.entry(), body);
    structurizer.placeRest(body);
    structurizer.out.add(structurizer.exit);
    return RegionCleanup.finish(function, body.regions);
  }

  private void placeRest(Sequence sequence) {
    while (!sequence.unplaced.isEmpty()) {
      BasicBlock node = sequence.unplaced.pop();
      if (sequence.pending.size() > MAX_PENDING) {
        throw new InputException(
            node.terminator().location(),
            "branches are nested deeper than the limit of " + MAX_PENDING);
      }
      Edge edge = requireNonNull(sequence.pending.remove(node));
      if (sequence.pending.isEmpty()) {
        placeNode(node, edge, sequence);
      } else {
        placeGuarded(node, edge, sequence);
      }
    }
  }

  private void placeNode(BasicBlock node, Edge edge, Sequence sequence) {
    if (loops.isHeader(node)) {
      placeLoop(node, edge, sequence);
      return;
    }
    Iterator<IrValue> inputs = edge.inputs().iterator();
    node.phis().forEach(phi -> phiValues.put(phi, inputs.next()));
    placeBlock(node, sequence);
  }

  private void placeBlock(BasicBlock block, Sequence sequence) {
    for (Instruction instruction : block.instructions()) {
      if (!instruction.isPhi()) {
        instruction.operands().replaceAll(phiValues::resolve);
        if (!instruction.isTerminator()) {
          out.add(instruction);
        }
      }
    }
    Instruction terminator = block.terminator();
    out.locateAt(terminator);
    if (Barriers.endsWithBarrier(block)) {
      var next = new BasicBlock("released");
      out.jump(next);
      sequence.append(next);
    }
    switch (terminator.operation()) {
      case Operation.Return _ -> {
        exit = terminator;
        sequence.pending.put(end, new Edge(TRUE, List.of()));
      }
      case Operation.Branch _ -> placeBranch(block, sequence);
      default -> {
        follow(block, 0, TRUE, sequence);
        sequence.placeNext(nesting.afterBlock(block));
      }
    }
  }

  private void placeBranch(BasicBlock block, Sequence sequence) {
    IrValue condition = block.terminator().operand(0);
    List<BasicBlock> inArms =
        block.successors().stream()
            .filter(node -> sequence.depth < MAX_IF_DEPTH && nesting.fitsInArm(node, block))
            .toList();
    sequence.placeNext(
        nesting.afterBlock(block).stream().filter(node -> !inArms.contains(node)).toList());
    if (inArms.isEmpty()) {
      follow(block, 0, condition, sequence);
      follow(block, 1, not(condition), sequence);
      return;
    }
    BasicBlock before = out.block();
    List<Sequence> arms = new ArrayList<>();
    for (BasicBlock node : block.successors()) {
      Sequence arm = sequence.nested(inArms.contains(node) ? node.name() : "skip");
      follow(block, arms.size(), TRUE, arm);
      if (inArms.contains(node)) {
        arm.unplaced.push(node);
        placeRest(arm);
      }
      arms.add(arm);
    }
    out.locateAt(block.terminator());
    join(before, condition, arms.get(0), arms.get(1), sequence);
  }

  /** Makes the edge to one of a block's successors pending. */
  private void follow(BasicBlock block, int successor, IrValue flag, Sequence sequence) {
    BasicBlock target = block.successors().get(successor);
    List<IrValue> inputs =
        target.phis().stream().map(phi -> phiValues.resolve(phi.incoming(block))).toList();
    sequence.pending.put(target, new Edge(flag, inputs));
  }

  private void placeGuarded(BasicBlock node, Edge edge, Sequence sequence) {
    BasicBlock before = out.block();
    Sequence then = placeInArm(node, edge, sequence);
    // When the other work-items all wait for the next node, and only they do, it needs no flag.
    BasicBlock next = sequence.unplaced.peek();
    boolean isElse =
        next != null
            && sequence.pending.size() == 1
            && sequence.pending.containsKey(next)
            && !then.pending.containsKey(next);
    Sequence otherwise =
        isElse
            ? placeInArm(
                sequence.unplaced.pop(), requireNonNull(sequence.pending.remove(next)), sequence)
            : sequence.nested("skip");
    // An edge that the arm does not add to keeps its flag, which is false for all who enter.
    for (BasicBlock target : then.pending.keySet()) {
      Edge waiting = sequence.pending.get(target);
      if (waiting != null) {
        otherwise.pending.put(target, waiting);
      }
    }
    if (sequence.pending.size() == 1) {
      otherwise.pending.replaceAll((_, only) -> new Edge(TRUE, only.inputs()));
    }
    join(before, edge.flag(), then, otherwise, sequence);
  }

  private Sequence placeInArm(BasicBlock node, Edge edge, Sequence sequence) {
    Sequence arm = sequence.nested(node.name());
    placeNode(node, edge, arm);
    if (sequence.depth < MAX_IF_DEPTH) {
      placeRest(arm);
    }
    return arm;
  }

  /** Ends an if, and merges the pending edges of its arms. */
  private void join(
      BasicBlock before, IrValue condition, Sequence then, Sequence otherwise, Sequence sequence) {
    var after = new BasicBlock("join");
    for (Sequence arm : List.of(then, otherwise)) {
      out.moveTo(Region.last(arm.regions));
      out.jump(after);
    }
    out.moveTo(before);
    var merge = new Merge(condition, not(condition), after);
    out.branch(condition, Region.first(then.regions), Region.first(otherwise.regions));
    sequence.regions.add(new Region.If<>(then.regions, otherwise.regions));
    sequence.append(after);
    Set<BasicBlock> targets = new LinkedHashSet<>(then.pending.keySet());
    targets.addAll(otherwise.pending.keySet());
    for (BasicBlock target : targets) {
      sequence.pending.put(
          target, merge.edges(target, then.pending.get(target), otherwise.pending.get(target)));
    }
    simplifyOnlyFlag(sequence);
  }

  /** Makes the phis after an if, no two of them the same. */
  private final class Merge {
    private final Map<List<IrValue>, IrValue> known = new HashMap<>();
    private final BasicBlock after;

    Merge(IrValue condition, IrValue opposite, BasicBlock after) {
      this.after = after;
      known.put(List.of(TRUE, FALSE), condition);
      known.put(List.of(FALSE, TRUE), opposite);
    }

    Edge edges(BasicBlock target, @Nullable Edge then, @Nullable Edge otherwise) {
      IrValue flag =
          values(
              out,
              then == null ? FALSE : then.flag(),
              otherwise == null ? FALSE : otherwise.flag());
      if (then == null || otherwise == null) {
        return new Edge(flag, requireNonNull(then != null ? then : otherwise).inputs());
      }
      List<IrValue> inputs = new ArrayList<>();
      List<Instruction> phis = target.phis();
      for (int i = 0; i < then.inputs().size(); i++) {
        inputs.add(values(at(phis.get(i)), then.inputs().get(i), otherwise.inputs().get(i)));
      }
      return new Edge(flag, inputs);
    }

    private IrValue values(IrBuilder place, IrValue then, IrValue otherwise) {
      if (then.equals(otherwise)) {
        return then;
      }
      return known.computeIfAbsent(
          List.of(then, otherwise),
          _ -> {
            after.instructions().add(place.createPhi(then.type(), then, otherwise));
            return after.instructions().getLast();
          });
    }
  }

  /** Creates instructions that have the line of the phi which they stand for. */
  private IrBuilder at(Instruction phi) {
    var builder = new IrBuilder(out.block(), phi.location());
    builder.locateAt(phi);
    return builder;
  }

  private void placeLoop(BasicBlock header, Edge entry, Sequence sequence) {
    var body = new BasicBlock(header.name());
    out.jump(body);
    var loop = new Sequence(body, sequence.depth, new ArrayDeque<>());
    List<Instruction> phis = header.phis();
    List<Instruction> carried = new ArrayList<>();
    for (Instruction phi : phis) {
      carried.add(out.add(at(phi).createPhi(phi.type(), entry.inputs().get(carried.size()))));
      phiValues.put(phi, carried.getLast());
    }
    placeBlock(header, loop);
    placeRest(loop);

    Edge back = requireNonNull(loop.pending.remove(header));
    for (int i = 0; i < carried.size(); i++) {
      carried.get(i).operands().add(back.inputs().get(i));
    }
    var after = new BasicBlock(header.name() + ".exit");
    IrValue leaves = negated(back.flag());
    if (leaves != null) {
      out.branch(leaves, after, body);
    } else {
      out.branch(back.flag(), body, after);
    }
    sequence.regions.add(new Region.Loop<>(loop.regions));
    sequence.append(after);
    sequence.pending.putAll(loop.pending);
    simplifyOnlyFlag(sequence);
    sequence.placeNext(nesting.afterLoop(header));
  }

  /** Every work-item is on some pending edge. */
  private static void simplifyOnlyFlag(Sequence sequence) {
    if (sequence.pending.size() == 1) {
      sequence.pending.replaceAll((_, edge) -> new Edge(TRUE, edge.inputs()));
    }
  }

  private IrValue not(IrValue flag) {
    IrValue plain = negated(flag);
    return plain != null ? plain : out.binary(Operation.IntOpcode.XOR, flag, TRUE);
  }

  /** The x of a flag that is {@code not x}. */
  private static @Nullable IrValue negated(IrValue flag) {
    return flag instanceof Instruction instruction
            && instruction.operation() instanceof Operation.IntBinary binary
            && binary.opcode() == Operation.IntOpcode.XOR
            && instruction.operand(1).equals(TRUE)
        ? instruction.operand(0)
        : null;
  }
}
