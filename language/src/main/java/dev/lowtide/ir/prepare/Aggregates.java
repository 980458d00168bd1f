package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Splits struct and array values into their leaves: the scalars and vectors in them, in order. */
final class Aggregates {
  static final int MAX_LEAVES = 16_384;

  /** So many references take the memory of one instruction. */
  private static final int COPIES_TO_AN_INSTRUCTION = 64;

  private record Leaf(IrType type, List<Integer> path, long offset) {}

  private final IrFunction function;
  private final Rewriter out;
  private final DataLayout layout;
  private final Map<IrType, List<Leaf>> shapes = new HashMap<>();
  private final Map<IrValue, List<IrValue>> parts = new HashMap<>();
  private final List<Instruction> phis = new ArrayList<>();
  private SourceLocation place;
  private long leavesMade;

  private Aggregates(IrFunction function, DataLayout layout) {
    this.function = function;
    this.out = new Rewriter(function);
    this.layout = layout;
    this.place = function.location();
  }

  static void split(IrFunction function, DataLayout layout) {
    if (!Rewriter.finds(function, Aggregates::touchesAggregate)) {
      return;
    }
    var pass = new Aggregates(function, layout);
    pass.out.run(pass::rewrite);
    for (Instruction phi : pass.phis) {
      pass.fillIn(phi);
    }
  }

  private static boolean touchesAggregate(Instruction instruction) {
    return instruction.type().isAggregate()
        || instruction.hasOperand(operand -> operand.type().isAggregate());
  }

  private void rewrite(Instruction instruction) {
    place = instruction.location();
    if (out.source().equals(function.entry()) && out.block().instructions().isEmpty()) {
      for (Parameter parameter : function.parameters()) {
        if (parameter.type().isAggregate() && !parts.containsKey(parameter)) {
          parts.put(parameter, extractAll(parameter));
        }
      }
    }
    switch (instruction.operation()) {
      case Operation.ExtractValue extract -> extract(instruction, extract.indices());
      case Operation.Store store when instruction.operand(0).type().isAggregate() ->
          store(instruction, store.access());
      default -> {
        if (instruction.type().isAggregate()) {
          parts.put(instruction, splitResult(instruction));
        } else {
          keep(instruction);
        }
      }
    }
  }

  private List<IrValue> splitResult(Instruction instruction) {
    IrType type = instruction.type();
    Operation operation = instruction.operation();
    return switch (operation) {
      case Operation.InsertValue insert -> {
        List<IrValue> result = new ArrayList<>(partsOf(instruction.operand(0)));
        count(result.size() / COPIES_TO_AN_INSTRUCTION);
        List<IrValue> member = partsOf(instruction.operand(1));
        Collections.copy(slice(result, type, insert.indices()), member);
        yield result;
      }
      case Operation.Load load ->
          eachLeaf(
              type,
              (leaf, _) ->
                  out.load(
                      leaf.type(),
                      out.offset(instruction.operand(0), leaf.offset()),
                      access(load.access(), type, leaf)));
      case Operation.Select _ -> {
        List<IrValue> ifTrue = partsOf(instruction.operand(1));
        List<IrValue> ifFalse = partsOf(instruction.operand(2));
        yield eachLeaf(
            type, (_, i) -> out.select(instruction.operand(0), ifTrue.get(i), ifFalse.get(i)));
      }
      case Operation.Freeze _ -> {
        List<IrValue> values = partsOf(instruction.operand(0));
        yield eachLeaf(type, (leaf, i) -> out.emit(operation, leaf.type(), values.get(i)));
      }
      case Operation.Phi _ -> {
        phis.add(instruction);
        yield eachLeaf(
            type,
            (leaf, _) -> {
              Instruction phi = out.add(out.createPhi(leaf.type()));
              phi.blocks().addAll(instruction.blocks());
              return phi;
            });
      }
      default -> extractAll(keep(instruction));
    };
  }

  /** Runs after the sweep, since a phi's inputs may come later than it does. */
  private void fillIn(Instruction phi) {
    List<IrValue> leaves = partsOf(phi);
    for (IrValue input : phi.operands()) {
      List<IrValue> values = partsOf(input);
      for (int i = 0; i < leaves.size(); i++) {
        ((Instruction) leaves.get(i)).operands().add(values.get(i));
      }
    }
  }

  private void extract(Instruction instruction, List<Integer> path) {
    IrValue whole = instruction.operand(0);
    List<IrValue> member = slice(partsOf(whole), whole.type(), path);
    if (instruction.type().isAggregate()) {
      parts.put(instruction, member);
    } else {
      out.replace(instruction, member.getFirst());
    }
  }

  private void store(Instruction instruction, MemoryAccess access) {
    IrType type = instruction.operand(0).type();
    Iterator<IrValue> values = partsOf(instruction.operand(0)).iterator();
    for (Leaf leaf : countedLeaves(type)) {
      out.store(
          values.next(),
          out.offset(instruction.operand(1), leaf.offset()),
          access(access, type, leaf));
    }
  }

  /** Keeps an instruction, and puts together again any aggregate that it takes. */
  private Instruction keep(Instruction instruction) {
    instruction
        .operands()
        .replaceAll(operand -> operand.type().isAggregate() ? rebuild(operand) : operand);
    return out.add(instruction);
  }

  private IrValue rebuild(IrValue aggregate) {
    IrValue result = new Constant.Undef(aggregate.type());
    Iterator<IrValue> values = partsOf(aggregate).iterator();
    for (Leaf leaf : countedLeaves(aggregate.type())) {
      result =
          out.emit(new Operation.InsertValue(leaf.path()), aggregate.type(), result, values.next());
    }
    return result;
  }

  private List<IrValue> extractAll(IrValue aggregate) {
    return eachLeaf(
        aggregate.type(),
        (leaf, _) -> out.emit(new Operation.ExtractValue(leaf.path()), leaf.type(), aggregate));
  }

  private List<IrValue> partsOf(IrValue value) {
    if (!value.type().isAggregate()) {
      return List.of(value);
    }
    if (!(value instanceof Constant constant)) {
      return requireNonNull(parts.get(value));
    }
    return eachLeaf(
        value.type(),
        (leaf, _) -> {
          Constant member = constant;
          for (int index : leaf.path()) {
            member = member.member(index);
          }
          return member;
        });
  }

  /** The values of the member at {@code path}, as a view. */
  private List<IrValue> slice(List<IrValue> values, IrType whole, List<Integer> path) {
    int start = 0;
    IrType type = whole;
    for (int index : path) {
      for (int i = 0; i < index && i <= MAX_LEAVES; i++) {
        start += leaves(type.member(i)).size();
      }
      type = type.member(index);
    }
    return values.subList(start, start + leaves(type).size());
  }

  private MemoryAccess access(MemoryAccess whole, IrType type, Leaf leaf) {
    int alignment = (int) Long.lowestOneBit(layout.alignment(whole, type) | leaf.offset());
    return new MemoryAccess(alignment, whole.isVolatile(), whole.ordering(), whole.scope());
  }

  private List<IrValue> eachLeaf(IrType type, BiFunction<Leaf, Integer, IrValue> make) {
    List<IrValue> values = new ArrayList<>();
    for (Leaf leaf : countedLeaves(type)) {
      values.add(make.apply(leaf, values.size()));
    }
    return values;
  }

  private List<Leaf> countedLeaves(IrType type) {
    List<Leaf> leaves = leaves(type);
    count(leaves.size());
    return leaves;
  }

  private void count(int instructions) {
    leavesMade += instructions;
    if (leavesMade > CallGraph.MAX_INSTRUCTIONS) {
      throw new InputException(
          place,
          "the kernel has more than the limit of "
              + CallGraph.MAX_INSTRUCTIONS
              + " instructions once its aggregates are split");
    }
  }

  private List<Leaf> leaves(IrType type) {
    List<Leaf> leaves = shapes.get(type);
    if (leaves != null) {
      return leaves;
    }
    leaves = new ArrayList<>();
    if (!type.isAggregate()) {
      leaves.add(new Leaf(type, List.of(), 0));
    }
    for (int i = 0; type.isAggregate() && i < type.memberCount(); i++) {
      for (Leaf leaf : leaves(type.member(i))) {
        List<Integer> path = Stream.concat(Stream.of(i), leaf.path().stream()).toList();
        leaves.add(new Leaf(leaf.type(), path, layout.offset(type, i) + leaf.offset()));
      }
      if (leaves.size() > MAX_LEAVES || i > MAX_LEAVES) {
        throw new InputException(
            place,
            "a struct or array value has more than the limit of "
                + MAX_LEAVES
                + " members; keep it in memory");
      }
    }
    shapes.put(type, leaves);
    return leaves;
  }
}
