package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Shader;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation.Branch;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.Jump;
import dev.lowtide.ir.Operation.Return;
import dev.lowtide.ir.Operation.Switch;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Shaders;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates one function's control flow: blocks, phis, calls and barriers. */
final class FunctionTranslator {
  private final TranslatedKernel translation;
  private final TranslatedFunction translated;
  private final Map<IrValue, List<Scalar>> values;
  private final Map<Instruction, List<Scalar>> phis = new HashMap<>();
  private final Map<BasicBlock, StepSequence> starts = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private StepSequence current;
  private final @Nullable Shader shader;
  private final @Nullable Lockstep lockstep;
  private final @Nullable PlainVariables variables;
  private final List<Instruction> instructions = new ArrayList<>();

  FunctionTranslator(TranslatedKernel translation, TranslatedFunction translated) {
    this.translation = translation;
    this.translated = translated;
    Stops stops = translation.stops();
    this.values = stops == null ? new HashMap<>() : stops.registers();
    this.current = translated.entry();
    this.lockstep = translation.lockstep();
    this.shader = Shaders.of(translated.function(), translation.layout().gpu());
    this.variables =
        translation.source() == null || translation.stops() != null
            ? null
            : new PlainVariables(translation, translated.function());
  }

  void translate() {
    IrFunction function = translated.function();
    starts.put(function.entry(), translated.entry());
    for (Parameter parameter : function.parameters()) {
      values.put(parameter, receive(parameter));
    }
    var flow = new ControlFlow(function);
    if (lockstep != null) {
      lockstep.add(flow);
    }
    for (BasicBlock block : flow.reversePostOrder()) {
      current = start(block);
      for (Instruction instruction : block.instructions()) {
        stopBefore(instruction);
        instructions.add(instruction);
        Assembler a = translation.assembler(instruction, steps);
        if (instruction.isPhi()) {
          values.put(instruction, a.passOn(phi(instruction)));
        } else if (instruction.isTerminator()) {
          if (shader != null
              && instruction.operation() instanceof Return
              && !instruction.operands().isEmpty()) {
            ShaderOperations.leave(a, function.returnType(), value(instruction.operand(0)), shader);
          }
          finish(exit(instruction, block));
        } else {
          List<Scalar> ofVariable = variables == null ? null : variables.translate(a, this::value);
          values.put(
              instruction,
              ofVariable != null
                  ? ofVariable
                  : operation(a, instruction.operands().stream().map(this::value).toList()));
        }
      }
    }
  }

  /** For a debugger, starts a sequence of this instruction alone. */
  private void stopBefore(Instruction instruction) {
    Stops stops = translation.stops();
    if (stops == null) {
      return;
    }
    if (!instructions.isEmpty() || !steps.isEmpty()) {
      StepSequence next = new StepSequence();
      finish(_ -> next);
      current = next;
    }
    stops.instructions().put(current, instruction);
  }

  /** A parameter's value. One that is passed {@code byval} points to a copy of its own. */
  private List<Scalar> receive(Parameter parameter) {
    if (shader != null && !Shaders.takesMemory(parameter.type())) {
      return ShaderOperations.receive(
          translation.assembler(TranslatedKernel.standIn(translated.function().location()), steps),
          parameter);
    }
    List<Scalar> given = translated.parameters().get(parameter.index());
    IrType pointee = parameter.attributes().pointee();
    if (pointee == null || !parameter.attributes().has(Parameter.Kind.BYVAL)) {
      return given;
    }
    Assembler a =
        translation.assembler(TranslatedKernel.standIn(translated.function().location()), steps);
    int alignment = Math.max(parameter.attributes().alignment(), a.layout().alignment(pointee));
    Scalar copy =
        MemoryOperations.allocate(
            a, parameter.name(), pointee, a.constant(32, 1), alignment, given.getFirst().bits());
    a.emit(
        new MemorySteps.Copy(
            new Place(a.source(), copy.slot(), 0, 1),
            new Place(a.source(), given.getFirst().slot(), 0, 1),
            a.constant(64, a.layout().allocationSize(pointee)).slot(),
            false));
    return List.of(copy);
  }

  private List<Scalar> operation(Assembler a, List<List<Scalar>> operands) {
    Instruction source = a.source();
    WorkItemIntrinsic query = WorkItemIntrinsic.of(source);
    Meeting meeting =
        query != null && query.kind() == WorkItemIntrinsic.Kind.BARRIER
            ? Meeting.FULL_BARRIER
            : null;
    SourceProgram program = translation.source();
    if (program != null && meeting == null) {
      InnerArrays.check(a, program, this::value);
      Scalar event = GroupCalls.copy(a, operands);
      if (event != null) {
        return List.of(event);
      }
      meeting = GroupCalls.meeting(a, operands);
    }
    if (meeting != null) {
      waitFor(source, meeting);
      return List.of();
    }
    if (WaveOperation.isOne(source)) {
      WaveOperation wave = WaveOperation.translate(a, operands);
      waitFor(source, requireNonNull(lockstep).at(source, wave.action()));
      return wave.result();
    }
    if (IrBuilder.intrinsicOf(source).equals("llvm.amdgcn.kill")) {
      a.requireSi();
      StepSequence continuation = new StepSequence();
      finish(new Exits.Kill(source, operands.getFirst().getFirst().slot(), continuation));
      current = continuation;
      return List.of();
    }
    if (query != null && translation.isShader()) {
      throw a.unsupported(((Call) source.operation()).callee() + " in a shader");
    }
    if (!(source.operation() instanceof Call call) || call.callee().isIntrinsic()) {
      return Operations.translate(a, operands);
    }
    if (call.callee().isDeclaration() || call.callee().isShader()) {
      throw a.unsupported(
          "a call of "
              + call.callee()
              + (call.callee().isDeclaration() ? ", which has no body" : ", which is a shader"));
    }
    TranslatedFunction callee = translation.translated(translation.resolve(call.callee()));
    StepSequence continuation = new StepSequence();
    finish(
        new Exits.Enter(
            source, callee, moves(flatten(operands), flatten(callee.parameters())), continuation));
    current = continuation;
    List<Scalar> result = translation.fresh(source.type());
    steps.add(moves(callee.result(), result));
    return a.within(call.ranges(), a.passOn(result));
  }

  private void waitFor(Instruction source, Meeting meeting) {
    StepSequence continuation = new StepSequence();
    finish(new Exits.Wait(source, meeting, continuation));
    current = continuation;
  }

  private StepSequence.Exit exit(Instruction terminator, BasicBlock from) {
    List<IrValue> operands = terminator.operands();
    Map<BasicBlock, Exits.Edge> known = new HashMap<>();
    List<Exits.Edge> edges =
        terminator.blocks().stream()
            .map(to -> known.computeIfAbsent(to, _ -> edge(from, to)))
            .toList();
    return switch (terminator.operation()) {
      case Jump _ -> edges.getFirst();
      case Branch _ ->
          new Exits.Conditional(
              terminator, value(operands.getFirst()).getFirst().slot(), edges.get(0), edges.get(1));
      case Switch _ -> {
        Map<BigInteger, Exits.Edge> cases = new HashMap<>();
        for (int i = 1; i < operands.size(); i++) {
          cases.put(((IntConstant) operands.get(i)).value(), edges.get(i));
        }
        yield new Exits.Multiway(
            terminator, value(operands.getFirst()).getFirst(), cases, edges.getFirst());
      }
      case Return _ ->
          new Exits.Leave(
              moves(
                  operands.isEmpty() ? List.of() : value(operands.getFirst()),
                  translated.result()));
      default ->
          new Exits.Fail(
              terminator, KernelFault.Kind.UNDEFINED_BEHAVIOUR, "'unreachable' is reached");
    };
  }

  private Exits.Edge edge(BasicBlock from, BasicBlock to) {
    List<Scalar> sources = new ArrayList<>();
    List<Scalar> targets = new ArrayList<>();
    for (Instruction phi : to.phis()) {
      sources.addAll(value(phi.incoming(from)));
      targets.addAll(phi(phi));
    }
    StepSequence next = start(to);
    Meeting endOfTrip = lockstep == null ? null : lockstep.between(from, to);
    if (endOfTrip != null) {
      // For coverage it is a part of the sequence that this edge ends.
      next = new StepSequence();
      next.define(
          new Step[0],
          new Exits.Wait(from.terminator(), endOfTrip, start(to)),
          translation.sequences().size(),
          List.of());
    }
    return new Exits.Edge(moves(sources, targets), next);
  }

  private void finish(StepSequence.Exit exit) {
    current.define(steps.toArray(new Step[0]), exit, translation.sequences().size(), instructions);
    translation.sequences().add(List.copyOf(instructions));
    steps.clear();
    instructions.clear();
  }

  private List<Scalar> value(IrValue value) {
    if (value instanceof Constant constant) {
      return translation.constant(constant);
    }
    if (value instanceof Instruction instruction) {
      translation.noteUse(instruction);
    }
    return requireNonNull(values.get(value));
  }

  private List<Scalar> phi(Instruction phi) {
    return phis.computeIfAbsent(phi, _ -> translation.fresh(phi.type()));
  }

  private StepSequence start(BasicBlock block) {
    return starts.computeIfAbsent(block, _ -> new StepSequence());
  }

  private Moves moves(List<Scalar> sources, List<Scalar> targets) {
    return new Moves(sources, targets, translation.registers());
  }

  private static List<Scalar> flatten(List<List<Scalar>> values) {
    return values.stream().flatMap(List::stream).toList();
  }
}
