package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Constant.Aggregate;
import dev.lowtide.ir.Constant.Expression;
import dev.lowtide.ir.Constant.FloatConstant;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.Constant.Poison;
import dev.lowtide.ir.Constant.Undef;
import dev.lowtide.ir.Constant.Zero;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.ModeRegister;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Unreachable;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Printf;
import dev.lowtide.ir.Reach;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with all that it reaches, translated. Once it is made, any number of runs may share it.
 */
final class TranslatedKernel {
  /**
   * A part of a global's initializer that takes steps to compute, and the registers it is then in.
   */
  record Relocation(GlobalVariable global, int offset, Scalar value) {}

  private final @Nullable SourceProgram source;
  private final @Nullable Stops stops;
  private final DataLayout layout;
  private final Registers registers;
  private final Map<IrFunction, TranslatedFunction> functions = new HashMap<>();
  private final Map<Constant, List<Scalar>> constants = new HashMap<>();
  private final Map<GlobalVariable, Scalar> globals = new LinkedHashMap<>();
  private final Set<Instruction> observedAtomics = new HashSet<>();
  private final List<Relocation> relocations = new ArrayList<>();
  private final List<List<Instruction>> sequences = new ArrayList<>();
  private final List<Step> setup = new ArrayList<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private final IrFunction kernelFunction;
  private final ArgumentBlock arguments;
  private final TranslatedFunction kernel;
  private final int initialMode;
  private final boolean setsMode;
  private final @Nullable Lockstep lockstep;

  /**
   * Translates {@code function}.
   *
   * @param source the program whose functions it calls, if it is to be held to OpenCL C's rules
   * @throws InputException at the first thing in its reach that is unsupported
   */
  TranslatedKernel(IrFunction function, Gpu gpu, @Nullable SourceProgram source) {
    this(function, gpu, source, null);
  }

  /** The same, filling in {@code stops} if there are any. */
  TranslatedKernel(
      IrFunction function, Gpu gpu, @Nullable SourceProgram source, @Nullable Stops stops) {
    this.stops = stops;
    this.source = source;
    kernelFunction = function;
    layout = new DataLayout(gpu);
    registers = new Registers(function.location());
    initialMode = ModeRegister.initial(function);
    Set<IrFunction> reach = Reach.functions(function);
    setsMode = reach.stream().map(IrFunction::intrinsic).anyMatch(ModeRegister::isWrittenBy);
    lockstep =
        reach.stream().flatMap(Reach::instructions).anyMatch(WaveOperation::isOne)
            ? new Lockstep()
            : null;
    arguments = ArgumentBlock.of(function, layout);
    Assembler a = new Assembler(this, standIn(function.location()), setup);
    kernel =
        new TranslatedFunction(
            function, new StepSequence(), arguments.load(a), fresh(function.returnType()));
    functions.put(function, kernel);
    new FunctionTranslator(this, kernel).translate();
    while (!pending.isEmpty()) {
      pending.remove().run();
    }
  }

  /** Stands for the instruction in steps that come from none. */
  static Instruction standIn(SourceLocation location) {
    return Instruction.of(new Unreachable(), IrType.VOID, location);
  }

  @Nullable SourceProgram source() {
    return source;
  }

  @Nullable Stops stops() {
    return stops;
  }

  String nameOfPrivate(String name) {
    return "the private variable " + (source == null ? "%" + name : source.identifier(name));
  }

  String nameOf(GlobalVariable global) {
    return source == null ? global.toString() : source.identifierOfGlobal(global.name());
  }

  String nameOf(Parameter parameter) {
    if (Printf.isBuffer(parameter)) {
      return "printf";
    }
    String name = source == null ? parameter.toString() : source.identifier(parameter.name());
    return "argument "
        + parameter.index()
        + (parameter.name().chars().allMatch(Character::isDigit) ? "" : " (" + name + ")");
  }

  boolean isBuiltIn(Instruction instruction) {
    return source != null && source.isBuiltIn(instruction);
  }

  /** The function that a call means. A kernel that was put around one knows the optimized form. */
  IrFunction resolve(IrFunction callee) {
    IrFunction own = source == null ? callee : source.counterpart(callee).orElse(callee);
    if (!own.returnType().equals(callee.returnType()) || !typesOf(own).equals(typesOf(callee))) {
      throw new InputException(
          callee.location(), "the optimizer has changed the type of " + callee);
    }
    return own;
  }

  private static List<IrType> typesOf(IrFunction function) {
    return function.parameters().stream().map(Parameter::type).toList();
  }

  /** Whether an atomic could order other accesses. */
  boolean observesAtomics() {
    return !observedAtomics.isEmpty();
  }

  /** The {@link ModeRegister} with which each work-item starts. */
  int initialMode() {
    return initialMode;
  }

  boolean setsMode() {
    return setsMode;
  }

  /** Null unless the kernel has operations across a wave. */
  @Nullable Lockstep lockstep() {
    return lockstep;
  }

  IrFunction kernelFunction() {
    return kernelFunction;
  }

  boolean hasLocalMemory() {
    var local = new IrType.PointerType(AddressSpace.LOCAL);
    return Stream.concat(globals.keySet().stream(), kernelFunction.parameters().stream())
        .anyMatch(value -> value.type().equals(local));
  }

  boolean isShader() {
    return kernelFunction.isShader();
  }

  DataLayout layout() {
    return layout;
  }

  Registers registers() {
    return registers;
  }

  TranslatedFunction kernel() {
    return kernel;
  }

  ArgumentBlock arguments() {
    return arguments;
  }

  /** The globals in the kernel's reach, and the registers of their addresses. */
  Map<GlobalVariable, Scalar> globals() {
    return globals;
  }

  /** The instructions of each {@link StepSequence}, by its number. */
  List<List<Instruction>> sequences() {
    return sequences;
  }

  List<Relocation> relocations() {
    return relocations;
  }

  /**
   * What loads the arguments and computes the constant expressions, once for each register file.
   */
  List<Step> setup() {
    return setup;
  }

  /** Whether the result of an atomic instruction is used. */
  boolean isObserved(Instruction atomic) {
    return observedAtomics.contains(atomic);
  }

  void noteUse(Instruction used) {
    Operation operation = used.operation();
    if (operation instanceof AtomicRmw
        || operation instanceof CompareExchange
        || (operation instanceof Load load && load.access().isAtomic())) {
      observedAtomics.add(used);
    }
  }

  Assembler assembler(Instruction instruction, List<Step> steps) {
    return new Assembler(this, instruction, steps);
  }

  List<Scalar> fresh(IrType type) {
    return Shapes.build(type, scalar -> registers.fresh(layout.bits(scalar)));
  }

  TranslatedFunction translated(IrFunction function) {
    return functions.computeIfAbsent(
        function,
        _ -> {
          List<List<Scalar>> parameters =
              function.parameters().stream().map(parameter -> fresh(parameter.type())).toList();
          TranslatedFunction translated =
              new TranslatedFunction(
                  function, new StepSequence(), parameters, fresh(function.returnType()));
          pending.add(() -> new FunctionTranslator(this, translated).translate());
          return translated;
        });
  }

  List<Scalar> constant(Constant constant) {
    List<Scalar> scalars = constants.get(constant);
    if (scalars == null) {
      scalars = translate(constant);
      constants.put(constant, scalars);
    }
    return scalars;
  }

  private List<Scalar> translate(Constant constant) {
    return switch (constant) {
      case IntConstant integer ->
          List.of(registers.constant(integer.type().bits(), integer.value(), null));
      case FloatConstant real ->
          List.of(registers.constant(real.type().bits(), BigInteger.valueOf(real.bits()), null));
      case Zero _ -> filled(constant.type(), null);
      case Undef _ -> filled(constant.type(), Doubt.OpenBits.UNDEF);
      case Poison _ -> filled(constant.type(), new Doubt.Poisoned(null));
      case Aggregate aggregate ->
          aggregate.members().stream().flatMap(member -> constant(member).stream()).toList();
      case GlobalVariable global -> List.of(address(global));
      case Expression expression -> {
        List<List<Scalar>> operands = expression.operands().stream().map(this::constant).toList();
        Instruction computation =
            new Instruction(
                expression.operation(),
                expression.type(),
                expression.operands(),
                List.of(),
                "",
                kernelFunction.location());
        yield Operations.translate(assembler(computation, setup), operands);
      }
    };
  }

  private List<Scalar> filled(IrType type, @Nullable Doubt doubt) {
    return Shapes.build(
        type, scalar -> registers.constant(layout.bits(scalar), BigInteger.ZERO, doubt));
  }

  private Scalar address(GlobalVariable global) {
    Constant initializer = global.initializer();
    int space = global.addressSpace();
    boolean blank =
        initializer == null || initializer instanceof Undef || initializer instanceof Poison;
    if (space == AddressSpace.PRIVATE || space == AddressSpace.REGION) {
      throw new InputException(
          global.location(), "unsupported: a global in address space " + space);
    } else if (space == AddressSpace.LOCAL ? !blank : initializer == null) {
      throw new InputException(
          global.location(),
          "unsupported: "
              + global
              + (blank
                  ? " is defined elsewhere"
                  : " is in local memory, which cannot be initialized"));
    }
    if (initializer != null) {
      pending.add(
          () ->
              Initializers.forEachPart(
                  layout, initializer, 0, (part, offset) -> relocate(global, part, offset)));
    }
    Scalar address = registers.fresh(layout.bits(global.type()));
    globals.put(global, address);
    return address;
  }

  private void relocate(GlobalVariable global, Constant part, int offset) {
    if (!Initializers.isLiteral(part)) {
      Assembler a = assembler(standIn(global.location()), setup);
      if (part.type().isAggregate()) {
        throw a.unsupported("a constant expression of the type " + part.type());
      }
      List<Scalar> value = constant(part);
      relocations.add(new Relocation(global, offset, a.repack(value, 1).getFirst()));
    }
  }
}
