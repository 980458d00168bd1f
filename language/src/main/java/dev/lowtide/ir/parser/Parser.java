package dev.lowtide.ir.parser;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.OpaqueType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.IrType.VoidType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.SourceParameter;
import dev.lowtide.ir.debug.DebugInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a module. Anything in IR may be used before it is defined, so there are three rounds: find
 * the definitions, read the heads of globals and functions, then read initializers and bodies.
 */
public final class Parser {
  private static final Set<String> STARTS_A_DEFINITION =
      Set.of(
          "define",
          "declare",
          "attributes",
          "source_filename",
          "module",
          "uselistorder",
          "uselistorder_bb");

  private final ModuleParts parts;
  private final Cursor in;
  private final List<Runnable> initializers = new ArrayList<>();
  private final List<Runnable> bodies = new ArrayList<>();
  private final @Nullable DebugInfoParser debugInfo;
  private String triple = "";

  private Parser(String file, String text, int widestInteger, boolean readsDebugInfo) {
    if (text.length() > Limits.FILE_CHARACTERS) {
      throw new InputException(
          SourceLocation.startOf(file),
          "the file is larger than the limit of " + (Limits.FILE_CHARACTERS >> 20) + " MiB");
    }
    in = new Cursor(new Lexer(file, text));
    parts = ModuleParts.of(in, widestInteger);
    debugInfo = readsDebugInfo ? new DebugInfoParser(in, parts.metadata()) : null;
  }

  /**
   * Reads and verifies {@code text}. The functions that it gives have no unreachable blocks.
   *
   * @param file the name that errors and locations bear
   * @throws InputException if the text is no valid IR, or is beyond the {@link Limits}
   */
  public static IrModule parse(String file, String text) {
    return new Parser(file, text, Limits.INTEGER_BITS, false).module(file);
  }

  /** The same for what clang makes with {@code -O0 -g}, with all that a debugger needs. */
  public static DebugInfo parseWithDebugInfo(String file, String text) {
    var parser = new Parser(file, text, Limits.INTEGER_BITS, true);
    return requireNonNull(parser.debugInfo).finish(parser.module(file));
  }

  /** Reads a routine of the library, which may work on the whole product of the widest integers. */
  public static IrModule parseRoutine(String file, String text) {
    return new Parser(file, text, 2 * Limits.INTEGER_BITS + Integer.SIZE, false).module(file);
  }

  private IrModule module(String file) {
    for (int head : findDefinitions()) {
      in.moveTo(head);
      if (in.at(TokenKind.GLOBAL)) {
        global();
      } else {
        function();
      }
    }
    initializers.forEach(Runnable::run);
    bodies.forEach(Runnable::run);
    List<IrFunction> functions =
        parts.symbols().functions().stream().filter(f -> !CallParser.isRewritten(f)).toList();
    functions.forEach(Parser::refusePositiveZero);
    return new IrModule(file, triple, parts.symbols().globals(), functions);
  }

  /** Both GPUs keep the sign when they flush. The mode matters only where there are floats. */
  private static void refusePositiveZero(IrFunction function) {
    boolean asks =
        Stream.of("denormal-fp-math", "denormal-fp-math-f32")
            .anyMatch(key -> function.attributes().getOrDefault(key, "").contains("positive-zero"));
    if (asks
        && function.unsupported() == null
        && Reach.functions(function).stream()
            .flatMap(Reach::instructions)
            .flatMap(instruction -> instruction.operands().stream())
            .anyMatch(operand -> operand.type().scalar() instanceof IrType.FloatType)) {
      function.markUnsupported(
          new InputException(
              function.location(),
              "unsupported: the denormal mode positive-zero; these GPUs flush as preserve-sign does"));
    }
  }

  /**
   * Notes types, attributes and metadata, and gives the tokens where globals and functions start.
   */
  private List<Integer> findDefinitions() {
    List<Integer> heads = new ArrayList<>();
    while (!in.at(TokenKind.END)) {
      if (!atDefinition()) {
        throw in.expected("a function, a global, a type, attributes or metadata");
      } else if (in.at(TokenKind.LOCAL)) {
        parts.types().define();
      } else if (in.at(TokenKind.METADATA)) {
        parts.metadata().define();
      } else if (in.accept("attributes")) {
        parts.attributes().defineGroup();
      } else if (in.accept("target")) {
        boolean isTriple = in.accept("triple");
        if (!isTriple) {
          in.expect("datalayout");
        }
        in.expect('=');
        String value = in.take(TokenKind.STRING, "a string");
        triple = isTriple ? value : triple;
      } else {
        if (in.at(TokenKind.GLOBAL) || in.at("define") || in.at("declare")) {
          heads.add(in.position());
        }
        do {
          in.skip();
        } while (!atDefinition());
      }
    }
    return heads;
  }

  private boolean atDefinition() {
    return switch (in.kind()) {
      case LOCAL, GLOBAL, METADATA, OTHER_NAME -> in.nextIs('=');
      case WORD -> STARTS_A_DEFINITION.contains(in.word()) || (in.at("target") && !in.nextIs('('));
      default -> in.at(TokenKind.END);
    };
  }

  private void global() {
    SourceLocation location = in.location();
    String name = in.take(TokenKind.GLOBAL, "a name");
    in.expect('=');
    int space = AddressSpace.FLAT;
    boolean external = false;
    while (!in.at("global") && !in.at("constant")) {
      if (in.accept("alias") || in.accept("ifunc")) {
        parts.types().type();
        in.skipParentheses();
        in.expect(',');
        parts.symbols().addAlias(name, location);
        return;
      } else if (in.accept("addrspace")) {
        space = parts.types().addressSpace();
      } else if (in.at(TokenKind.WORD) && !parts.types().atType() && !atDefinition()) {
        external |= in.word().startsWith("extern") && !in.at("externally_initialized");
        in.skip();
        in.skipParentheses();
      } else {
        throw in.expected("'global' or 'constant'");
      }
    }
    boolean constant = in.at("constant");
    in.skip();
    IrType type = parts.types().type();
    if (type instanceof VoidType) {
      throw new InputException(location, "a global cannot have the type void");
    }
    GlobalVariable global = new GlobalVariable(name, type, space, constant, location);
    parts.symbols().add(global);
    int rest = in.position();
    boolean initialized = !external;
    if (type instanceof OpaqueType) {
      global.markUnsupported(new InputException(location, "unsupported: the type " + type));
    } else {
      initializers.add(() -> finishGlobal(global, rest, initialized));
    }
  }

  private void finishGlobal(GlobalVariable global, int rest, boolean initialized) {
    in.moveTo(rest);
    try {
      if (initialized) {
        global.setInitializer(parts.constants().constant(global.valueType()));
      }
    } catch (UnsupportedConstruct unsupported) {
      global.markUnsupported(unsupported.error());
      return;
    }
    if (!in.at(',') && !in.at(TokenKind.HASH) && !atDefinition()) {
      throw in.expected("',' or the next definition");
    }
    while (!atDefinition()) {
      if (in.accept("align")) {
        global.setAlignment(in.alignment());
      } else if (debugInfo != null && in.at(TokenKind.METADATA) && in.content().equals("dbg")) {
        in.skip();
        debugInfo.declareGlobal(global);
      } else {
        in.skip();
      }
    }
  }

  private void function() {
    SourceLocation location = in.location();
    boolean defined = in.at("define");
    in.skip();
    while (in.at(TokenKind.METADATA)) {
      in.skip();
      parts.metadata().skipNode();
    }
    AttributeParser.Prefix prefix = parts.attributes().prefix();
    IrType returnType = parts.types().type();
    String name = in.take(TokenKind.GLOBAL, "the function's name");
    Locals locals = new Locals(in, parts.constants());
    List<Parameter> parameters = new ArrayList<>();
    boolean variadic = parameters(parameters, locals);
    IrFunction function =
        new IrFunction(name, prefix.callingConvention(), returnType, parameters, location);
    function.setReturnAttributes(prefix.result().kept());
    parts.symbols().add(function);
    functionAttributes(function);
    if (!defined) {
      parts.symbols().noteOnlyDeclared(function);
      if (!atDefinition()) {
        throw in.expected("the next definition");
      }
    } else if (!in.at('{') || function.isIntrinsic()) {
      throw function.isIntrinsic()
          ? new InputException(location, "an intrinsic cannot have a body")
          : in.expected("'{'");
    } else {
      int body = in.position();
      in.skip();
      if (!atDefinition()) {
        throw in.expected("the next definition");
      }
      bodies.add(() -> body(function, locals, body));
    }
    if (variadic && defined) {
      function.markUnsupported(new InputException(location, "unsupported: a variadic function"));
    }
  }

  /** Reads the parameters into a list, and tells whether more arguments may follow them. */
  private boolean parameters(List<Parameter> parameters, Locals locals) {
    in.expect('(');
    if (in.accept(')')) {
      return false;
    }
    do {
      if (in.accept("...")) {
        in.expect(')');
        return true;
      }
      int start = in.position();
      IrType type = parts.types().type();
      Parameter.Attributes attributes = parts.attributes().ofValue().kept();
      IrType pointee = attributes.pointee();
      if (type instanceof VoidType || pointee instanceof VoidType) {
        throw in.errorAt(start, "a parameter cannot have the type void");
      }
      if (pointee != null && !(type instanceof PointerType)) {
        throw in.errorAt(start, "byval, byref and sret need a pointer");
      }
      String name =
          in.at(TokenKind.LOCAL) ? in.take(TokenKind.LOCAL, "a name") : locals.nextNumber();
      parameters.add(new Parameter(parameters.size(), type, name, attributes));
      locals.define(name, parameters.getLast(), start);
    } while (in.accept(','));
    in.expect(')');
    return false;
  }

  private void functionAttributes(IrFunction function) {
    while (!in.at('{') && !atDefinition()) {
      if (in.at(TokenKind.METADATA)) {
        String name = in.take(TokenKind.METADATA, "metadata");
        if (name.equals("reqd_work_group_size")) {
          function.setRequiredGroupSize(parts.metadata().groupSize());
        } else if (SourceParameter.METADATA.contains(name)) {
          function.metadata().put(name, parts.metadata().words());
        }
        parts.metadata().skipNode();
      } else if (in.accept("section") || in.accept("gc") || in.accept("partition")) {
        in.take(TokenKind.STRING, "a string");
      } else if (in.at(TokenKind.LOCAL) || in.at(TokenKind.LABEL)) {
        throw in.expected("'{'");
      } else {
        parts.attributes().functionAttribute(function.attributes());
      }
    }
  }

  private void body(IrFunction function, Locals locals, int start) {
    if (function.unsupported() != null) {
      return;
    }
    in.moveTo(start);
    try {
      new BodyParser(parts, function, locals, debugInfo).parse();
    } catch (UnsupportedConstruct unsupported) {
      function.markUnsupported(unsupported.error());
    }
  }
}
