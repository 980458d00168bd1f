package dev.lowtide.check.reduce;

import dev.lowtide.base.ShaderPort;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrPrinter;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Launch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A private copy of a specimen's IR, to which one edit is made. Each tells whether it applied. */
final class Draft {
  /** How many ways {@link #simplify} has for an instruction. */
  static final int SIMPLIFICATIONS = 6;

  private final Specimen original;
  private final IrModule module;
  private IrFunction kernel;
  private Launch launch;
  private final List<Instruction> instructions;

  Draft(Specimen original) {
    this.original = original;
    module = Parser.parse(original.build().module().file(), original.build().irText());
    kernel = module.function(original.kernel().name()).orElseThrow();
    launch = original.launch();
    instructions = blocks().flatMap(block -> block.instructions().stream()).toList();
  }

  private Stream<BasicBlock> blocks() {
    return Reach.functions(kernel).stream().flatMap(function -> function.blocks().stream());
  }

  int size() {
    return instructions.size();
  }

  /** The specimen, without what the kernel no longer needs, and with the triple of its target. */
  Specimen finish() {
    Set<Instruction> needed = new HashSet<>();
    Deque<IrValue> pending = new ArrayDeque<>();
    blocks()
        .flatMap(block -> block.instructions().stream())
        .filter(Draft::hasEffect)
        .forEach(pending::add);
    while (!pending.isEmpty()) {
      if (pending.pop() instanceof Instruction instruction && needed.add(instruction)) {
        pending.addAll(instruction.operands());
      }
    }
    blocks().forEach(block -> block.instructions().retainAll(needed));
    IrModule part = Reach.module(module, kernel);
    String triple = part.isHsa() ? part.triple() : original.build().gpu().triple();
    return new Specimen(
        original
            .build()
            .withText(
                IrPrinter.print(
                    new IrModule(part.file(), triple, part.globals(), part.functions()))),
        launch);
  }

  private static boolean hasEffect(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.AtomicRmw _, Operation.CompareExchange _ -> true;
      case Operation.Call call when !call.callee().isIntrinsic() -> true;
      default -> instruction.type().equals(IrType.VOID);
    };
  }

  /** The instructions that are there for their effect. */
  List<Instruction> effects() {
    return instructions.stream()
        .filter(instruction -> hasEffect(instruction) && !instruction.isTerminator())
        .toList();
  }

  boolean remove(List<Instruction> effects) {
    effects.stream()
        .filter(effect -> !effect.type().equals(IrType.VOID))
        .forEach(effect -> replace(effect, Constant.zero(effect.type())));
    blocks().toList().forEach(block -> block.instructions().removeAll(effects));
    return !effects.isEmpty();
  }

  /**
   * Turns a branch into a jump, or a value into an operand or a constant, or stores an earlier
   * value.
   */
  boolean simplify(int position, int way) {
    Instruction instruction = instructions.get(position);
    if (instruction.isTerminator()) {
      return way < instruction.blocks().size()
          && (instruction.blocks().size() > 1 ? jump(instruction, way) : merge(instruction));
    }
    if (instruction.operation() instanceof Operation.Store) {
      if (instruction.operand(0) instanceof Instruction value
          && way < value.operands().size()
          && isWorthStoring(value.operand(way))) {
        instruction.operands().set(0, value.operand(way));
        return true;
      }
      return false;
    }
    IrType type = instruction.type();
    if (way >= SIMPLIFICATIONS - 2) {
      boolean one = way == SIMPLIFICATIONS - 1;
      boolean fits =
          one
              ? type instanceof IrType.IntType
              : !type.equals(IrType.VOID) && !(type instanceof IrType.PointerType);
      return fits
          && replace(
              instruction, one ? Constant.of((IrType.IntType) type, 1) : Constant.zero(type));
    }
    return way < instruction.operands().size()
        && instruction.operand(way).type().equals(type)
        && !(instruction.operand(way) instanceof Constant.Undef
            || instruction.operand(way) instanceof Constant.Poison)
        && replace(instruction, instruction.operand(way));
  }

  /** Padding bits would leave the buffer's bytes open. */
  private static boolean isWorthStoring(IrValue value) {
    IrType scalar = value.type().scalar();
    return value instanceof Instruction
        && (scalar instanceof IrType.FloatType
            || (scalar instanceof IrType.IntType integer && integer.bits() % 8 == 0));
  }

  private boolean replace(Instruction old, IrValue value) {
    boolean changes =
        !value.equals(old) && instructions.stream().anyMatch(user -> user.operands().contains(old));
    instructions.forEach(
        user -> user.operands().replaceAll(operand -> operand.equals(old) ? value : operand));
    return changes;
  }

  private BasicBlock blockOf(Instruction terminator) {
    return blocks()
        .filter(block -> block.terminator().equals(terminator))
        .findFirst()
        .orElseThrow();
  }

  private boolean jump(Instruction branch, int way) {
    BasicBlock block = blockOf(branch);
    BasicBlock target = branch.blocks().get(way);
    for (BasicBlock dropped : branch.blocks()) {
      for (Instruction phi : dropped.equals(target) ? List.<Instruction>of() : dropped.phis()) {
        int edge = phi.blocks().indexOf(block);
        if (edge >= 0) {
          phi.blocks().remove(edge);
          phi.operands().remove(edge);
        }
      }
    }
    block
        .instructions()
        .set(
            block.instructions().size() - 1,
            new Instruction(
                new Operation.Jump(),
                IrType.VOID,
                List.of(),
                List.of(target),
                "",
                branch.location()));
    for (IrFunction function :
        Reach.functions(kernel).stream().filter(f -> !f.isDeclaration()).toList()) {
      List<BasicBlock> reachable = new ControlFlow(function).reversePostOrder();
      function.blocks().retainAll(reachable);
      reachable.stream()
          .flatMap(kept -> kept.phis().stream())
          .forEach(phi -> forgetEdges(phi, reachable));
    }
    return true;
  }

  private static void forgetEdges(Instruction phi, List<BasicBlock> reachable) {
    for (int edge = phi.blocks().size() - 1; edge >= 0; edge--) {
      if (!reachable.contains(phi.blocks().get(edge))) {
        phi.blocks().remove(edge);
        phi.operands().remove(edge);
      }
    }
  }

  private boolean merge(Instruction jump) {
    BasicBlock block = blockOf(jump);
    BasicBlock next = jump.blocks().getFirst();
    if (blocks().filter(other -> other.successors().contains(next)).count() > 1) {
      return false;
    }
    next.phis().forEach(phi -> replace(phi, phi.operand(0)));
    block.instructions().removeLast();
    next.instructions().stream()
        .filter(instruction -> !instruction.isPhi())
        .forEach(block.instructions()::add);
    instructions.stream()
        .filter(Instruction::isPhi)
        .forEach(phi -> phi.blocks().replaceAll(from -> from.equals(next) ? block : from));
    Reach.functions(kernel).forEach(function -> function.blocks().remove(next));
    return true;
  }

  boolean dropUnusedParameters() {
    List<Parameter> kept = new ArrayList<>();
    Map<IrValue, IrValue> renumbered = new HashMap<>();
    NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>();
    for (Parameter old : kernel.parameters()) {
      if (instructions.stream().anyMatch(user -> user.operands().contains(old))) {
        Optional.ofNullable(launch.arguments().get(old.index()))
            .ifPresent(spec -> arguments.put(kept.size(), spec));
        kept.add(new Parameter(kept.size(), old.type(), old.name(), old.attributes()));
        renumbered.put(old, kept.getLast());
      }
    }
    arguments.putAll(launch.arguments().tailMap(ShaderPort.constantBuffer(0).key(), true));
    IrFunction smaller =
        new IrFunction(
            kernel.name(),
            kernel.callingConvention(),
            kernel.returnType(),
            kept,
            kernel.location());
    smaller.attributes().putAll(kernel.attributes());
    smaller.setRequiredGroupSize(kernel.requiredGroupSize());
    smaller.blocks().addAll(kernel.copyBlocks(renumbered, Instruction::copy));
    boolean shrinks = kept.size() < kernel.parameters().size();
    kernel = smaller;
    launch = Launches.with(launch, launch.grid(), arguments);
    return shrinks;
  }

  boolean dropAttributes() {
    boolean hasAny = !kernel.attributes().isEmpty();
    kernel.attributes().clear();
    return hasAny;
  }
}
