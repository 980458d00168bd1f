package dev.lowtide.ir.parser;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.OpaqueType;
import dev.lowtide.ir.IrType.VoidType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.Range;
import dev.lowtide.ir.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads calls. */
final class CallParser {
  /**
   * Since LLVM 22 these have their alignment as an attribute, not as the argument at this index.
   */
  private static final Map<String, Integer> ALIGNMENT_ARGUMENTS =
      Map.of(
          "llvm.masked.load",
          1,
          "llvm.masked.gather",
          1,
          "llvm.masked.store",
          2,
          "llvm.masked.scatter",
          2);

  private final ModuleParts parts;
  private final Cursor in;
  private final Locals locals;
  private final Consumer<Instruction> preceding;

  /** The arguments of one call, with the parameters that they imply. */
  private record Arguments(
      List<Parameter> parameters, List<IrValue> values, List<String> metadata) {}

  /** {@code preceding} takes the instructions that must go before the one that is being read. */
  CallParser(ModuleParts parts, Locals locals, Consumer<Instruction> preceding) {
    this.preceding = preceding;
    this.parts = parts;
    this.in = parts.in();
    this.locals = locals;
  }

  /** Whether calls of {@code callee} only inform a debugger or an optimizer, and are dropped. */
  static boolean isAnnotation(IrFunction callee) {
    return callee.returnType() instanceof VoidType
        && (callee.intrinsic().startsWith("llvm.dbg.")
            || callee.intrinsic().equals("llvm.experimental.noalias.scope.decl"));
  }

  /** Whether no call of {@code declaration} is left in the module, whatever the text had. */
  static boolean isRewritten(IrFunction declaration) {
    return isAnnotation(declaration) || lacksAlignment(declaration);
  }

  private static boolean lacksAlignment(IrFunction callee) {
    return ALIGNMENT_ARGUMENTS.containsKey(callee.intrinsic()) && callee.parameters().size() == 3;
  }

  Instruction parse(String name, SourceLocation location) {
    if (!in.accept("call")) {
      in.skip();
      in.expect("call");
    }
    Flags flags = ExpressionParser.flags(in);
    List<Range> ranges = parts.attributes().prefix().result().ranges();
    IrType type = parts.types().supportedType();
    in.skipParentheses();
    if (in.at("asm")) {
      return assembly(type, name, location);
    }
    int calleeToken = in.position();
    String calleeName = calleeName();
    Arguments arguments = arguments();
    skipAttributes();
    IrFunction written = new IrFunction(calleeName, "", type, arguments.parameters(), location);
    IrFunction callee = in.readAt(calleeToken, () -> resolve(written));
    if (lacksAlignment(callee) && arguments.values().size() == 3) {
      callee = addAlignment(written, arguments.values());
    }
    Operation operation =
        MathNames.isRemainder(callee) && parts.symbols().isOnlyDeclared(callee)
            ? new Operation.FloatBinary(Operation.FloatOpcode.FREM, flags)
            : new Call(callee, flags, ranges, List.copyOf(arguments.metadata()));
    return new Instruction(operation, type, arguments.values(), List.of(), name, location);
  }

  private Instruction assembly(IrType type, String name, SourceLocation location) {
    InlineAssembly assembly = InlineAssembly.read(in);
    List<IrValue> values = arguments().values();
    if (!assembly.keepsTypes(type, values)) {
      throw in.unsupported("inline assembly whose result is an input of another type");
    }
    skipAttributes();
    if (type instanceof VoidType) {
      IrFunction nothing = parts.symbols().function("llvm.donothing");
      Operation call =
          new Call(
              nothing != null
                  ? nothing
                  : parts
                      .symbols()
                      .declare(new IrFunction("llvm.donothing", "", type, List.of(), location)));
      return new Instruction(call, type, List.of(), List.of(), name, location);
    }
    IrValue content = assembly.result(type, values, location, preceding);
    return new Instruction(
        new Operation.Freeze(), type, List.of(content), List.of(), name, location);
  }

  /** Reads the callee's name, and follows it through aliases. */
  private String calleeName() {
    if (in.at(TokenKind.LOCAL) || ConstantParser.startsConstant(in.word())) {
      throw in.unsupported("an indirect call");
    }
    String name = in.take(TokenKind.GLOBAL, "the function to call");
    for (int depth = 0; depth < Limits.NESTING; depth++) {
      Integer target = parts.symbols().alias(name);
      if (target == null) {
        break;
      }
      name = in.readAt(target, this::aliasTarget);
    }
    return name;
  }

  private String aliasTarget() {
    if (parts.types().atType()) {
      parts.types().type();
    }
    if (!in.at(TokenKind.GLOBAL)) {
      throw in.unsupported("a call through an alias of an expression");
    }
    return in.content();
  }

  private Arguments arguments() {
    Arguments arguments = new Arguments(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    in.expect('(');
    in.list(')', () -> argument(arguments));
    return arguments;
  }

  private void argument(Arguments arguments) {
    IrType type = in.accept("metadata") ? TypeParser.METADATA : parts.types().valueType();
    Parameter.Attributes attributes = Parameter.Attributes.NONE;
    if (type instanceof OpaqueType) {
      boolean string = in.accept('!') && in.at(TokenKind.STRING);
      arguments.metadata().add(string ? in.content() : "");
      while (!in.at(',') && !in.at(')')) {
        in.skip();
      }
    } else {
      attributes = parts.attributes().ofValue().kept();
      arguments.values().add(locals.value(type));
    }
    arguments.parameters().add(new Parameter(arguments.parameters().size(), type, "", attributes));
  }

  /** Passes over the call's own attributes and operand bundles, which end with the line. */
  private void skipAttributes() {
    while (!in.at(',')
        && !in.at('}')
        && !in.at(TokenKind.LOCAL)
        && !in.at(TokenKind.LABEL)
        && !in.startsLine()) {
      if (BodyParser.startsInstruction(in.word())) {
        return;
      }
      in.skip();
    }
  }

  private IrFunction resolve(IrFunction written) {
    IrFunction declared = parts.symbols().function(written.name());
    if (declared == null) {
      if (written.isIntrinsic()) {
        return parts.symbols().declare(written);
      }
      throw in.error("no function is named " + written);
    }
    boolean agrees =
        declared.returnType().equals(written.returnType())
            && parameterTypes(declared).equals(parameterTypes(written));
    if (!agrees && declared.isIntrinsic()) {
      throw in.error("the call does not fit the declaration of " + declared);
    } else if (!agrees) {
      throw in.unsupported(
          "a variadic call, or one that does not fit the declaration of " + declared);
    }
    Optional<IrFunction> intrinsic =
        parts.symbols().isOnlyDeclared(declared)
            ? MathNames.intrinsicFor(written)
            : Optional.empty();
    if (intrinsic.isPresent()) {
      return resolve(intrinsic.get());
    }
    for (Parameter parameter : declared.parameters()) {
      if (parameter.attributes().pointee() instanceof OpaqueType
          || (parameter.type() instanceof OpaqueType && !declared.isIntrinsic())) {
        throw in.unsupported("the parameters of " + declared);
      }
    }
    return declared;
  }

  private static List<IrType> parameterTypes(IrFunction function) {
    List<IrType> types = new ArrayList<>();
    for (Parameter parameter : function.parameters()) {
      types.add(parameter.type());
    }
    return types;
  }

  /** Brings a masked access to the form that it had up to LLVM 21. */
  private IrFunction addAlignment(IrFunction written, List<IrValue> values) {
    int index = requireNonNull(ALIGNMENT_ARGUMENTS.get(written.intrinsic()));
    int alignment = written.parameters().get(index - 1).attributes().alignment();
    values.add(index, Constant.of(IrType.I32, Math.max(alignment, 1)));
    List<Parameter> parameters = new ArrayList<>();
    for (IrValue value : values) {
      parameters.add(new Parameter(parameters.size(), value.type(), "", Parameter.Attributes.NONE));
    }
    return parts
        .symbols()
        .declare(
            new IrFunction(
                written.name(), "", written.returnType(), parameters, written.location()));
  }
}
