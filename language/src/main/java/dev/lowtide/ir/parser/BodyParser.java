package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.OpaqueType;
import dev.lowtide.ir.IrType.VoidType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.Branch;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.FloatBinary;
import dev.lowtide.ir.Operation.Jump;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Phi;
import dev.lowtide.ir.Operation.Return;
import dev.lowtide.ir.Operation.Switch;
import dev.lowtide.ir.Operation.Unreachable;
import dev.lowtide.ir.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a function's blocks, and the instructions that join them. */
final class BodyParser {
  private static final Set<String> OPCODES =
      Set.of(
          "ret",
          "br",
          "switch",
          "unreachable",
          "phi",
          "call",
          "tail",
          "musttail",
          "notail",
          "alloca",
          "load",
          "store",
          "atomicrmw",
          "cmpxchg",
          "fence");
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "invoke",
          "callbr",
          "indirectbr",
          "resume",
          "va_arg",
          "landingpad",
          "catchswitch",
          "catchret",
          "catchpad",
          "cleanuppad",
          "cleanupret");

  private final ModuleParts parts;
  private final Cursor in;
  private final IrFunction function;
  private final Locals locals;
  private final ExpressionParser expressions;
  private final MemoryParser memory;
  private final CallParser calls;
  private final @Nullable DebugInfoParser debugInfo;

  BodyParser(
      ModuleParts parts, IrFunction function, Locals locals, @Nullable DebugInfoParser debugInfo) {
    this.debugInfo = debugInfo;
    this.parts = parts;
    this.in = parts.in();
    this.function = function;
    this.locals = locals;
    this.expressions = new ExpressionParser(in, parts.types(), locals::value, false);
    this.memory = new MemoryParser(in, parts.types(), locals);
    this.calls =
        new CallParser(parts, locals, step -> function.blocks().getLast().instructions().add(step));
  }

  static boolean startsInstruction(String word) {
    return OPCODES.contains(word) || ExpressionParser.isOpcode(word);
  }

  void parse() {
    requireSupported(function.returnType());
    for (Parameter parameter : function.parameters()) {
      requireSupported(parameter.type());
      requireSupported(parameter.attributes().pointee());
    }
    in.expect('{');
    do {
      block();
    } while (!in.at('}') && !in.word().startsWith("uselistorder"));
    locals.resolve(function);
    function.blocks().forEach(block -> block.phis().forEach(BodyParser::mergeRepeatedEdges));
    removeUnreachableBlocks(Verifier.verify(function));
  }

  private void requireSupported(@Nullable IrType type) {
    if (type instanceof OpaqueType) {
      throw new UnsupportedConstruct(
          new InputException(function.location(), "unsupported: the type " + type));
    }
  }

  private void block() {
    int start = in.position();
    String label =
        in.at(TokenKind.LABEL) ? in.take(TokenKind.LABEL, "a label") : locals.nextNumber();
    BasicBlock block = locals.defineBlock(label, start);
    function.blocks().add(block);
    List<Instruction> instructions = block.instructions();
    while (instructions.isEmpty() || !instructions.getLast().isTerminator()) {
      if (in.at('}') || in.at(TokenKind.LABEL)) {
        throw in.error("the block %" + label + " does not end in a terminator");
      } else if (in.at(TokenKind.HASH) && in.content().startsWith("dbg_")) {
        debugRecord();
      } else {
        Instruction instruction = instruction();
        if (!(instruction.operation() instanceof Call call
            && CallParser.isAnnotation(call.callee()))) {
          instructions.add(instruction);
        }
      }
    }
  }

  private void debugRecord() {
    boolean declares = in.content().equals("dbg_declare");
    in.skip();
    int operands = in.position();
    if (declares && debugInfo != null) {
      in.expect('(');
      debugInfo.declare(locals.value(parts.types().valueType()));
      in.moveTo(operands);
    }
    in.skipParentheses();
  }

  private Instruction instruction() {
    int start = in.position();
    SourceLocation location = in.location();
    boolean named = in.at(TokenKind.LOCAL);
    String name = named ? in.take(TokenKind.LOCAL, "a name") : locals.nextNumber();
    if (named) {
      in.expect('=');
    }
    Instruction instruction = attach(operation(name, location), parts.metadata().attachments());
    if (!(instruction.type() instanceof VoidType)) {
      locals.define(name, instruction, start);
    } else if (named) {
      throw in.errorAt(start, "%" + name + " names an instruction that gives no value");
    }
    return instruction;
  }

  private Instruction operation(String name, SourceLocation location) {
    String opcode = in.word();
    return switch (opcode) {
      case "ret", "br", "switch", "unreachable" -> terminator(location);
      case "phi" -> phi(name, location);
      case "call", "tail", "musttail", "notail" -> calls.parse(name, location);
      case "alloca", "load", "store", "atomicrmw", "cmpxchg", "fence" ->
          memory.parse(name, location);
      default -> {
        if (ExpressionParser.isOpcode(opcode)) {
          yield expressions.parse(name, location);
        }
        throw UNSUPPORTED.contains(opcode)
            ? in.unsupported("the instruction " + opcode)
            : in.expected("an instruction");
      }
    };
  }

  private Instruction attach(Instruction bare, MetadataParser.Attachments attached) {
    Instruction result = bare;
    if (attached.maxUlps() != 0 || !attached.ranges().isEmpty()) {
      Flags flags = bare.operation().flags().withMaxUlps(attached.maxUlps());
      Operation operation =
          switch (bare.operation()) {
            case FloatBinary binary -> new FloatBinary(binary.opcode(), flags);
            case Load load -> new Load(load.access(), attached.ranges());
            case Call call ->
                new Call(
                    call.callee(),
                    flags,
                    attached.ranges().isEmpty() ? call.ranges() : attached.ranges(),
                    call.metadata());
            default -> bare.operation();
          };
      result =
          new Instruction(
              operation, bare.type(), bare.operands(), bare.blocks(), bare.name(), bare.location());
    }
    Integer location = attached.debugNode();
    if (location != null) {
      result.setSourceLine(parts.metadata().sourceLine(location));
      if (debugInfo != null) {
        debugInfo.locate(result, location);
      }
    }
    return result;
  }

  private Instruction phi(String name, SourceLocation location) {
    in.expect("phi");
    Operation operation = new Phi(ExpressionParser.flags(in));
    IrType type = parts.types().valueType();
    Instruction phi = new Instruction(operation, type, List.of(), List.of(), name, location);
    boolean more = in.at('[');
    while (more) {
      in.expect('[');
      phi.operands().add(locals.value(type));
      in.expect(',');
      phi.blocks().add(locals.block());
      in.expect(']');
      more = in.nextIs('[') && in.accept(',');
    }
    return phi;
  }

  private Instruction terminator(SourceLocation location) {
    List<IrValue> operands = new ArrayList<>();
    List<BasicBlock> targets = new ArrayList<>();
    Operation operation;
    if (in.accept("unreachable")) {
      operation = new Unreachable();
    } else if (in.accept("ret")) {
      IrType type = parts.types().supportedType();
      if (!(type instanceof VoidType)) {
        operands.add(locals.value(type));
      }
      operation = new Return();
    } else if (in.accept("switch")) {
      valueAndTarget(operands, targets);
      in.expect('[');
      while (!in.accept(']')) {
        valueAndTarget(operands, targets);
      }
      operation = new Switch();
    } else {
      in.expect("br");
      if (!in.at("label")) {
        valueAndTarget(operands, targets);
        in.expect(',');
      }
      targets.add(target());
      operation = operands.isEmpty() ? new Jump() : new Branch();
    }
    return new Instruction(operation, IrType.VOID, operands, targets, "", location);
  }

  private void valueAndTarget(List<IrValue> operands, List<BasicBlock> targets) {
    operands.add(locals.value(parts.types().valueType()));
    in.expect(',');
    targets.add(target());
  }

  private BasicBlock target() {
    in.expect("label");
    return locals.block();
  }

  /** The text names a block once for each edge from it; the model names it once. */
  private static void mergeRepeatedEdges(Instruction phi) {
    Map<BasicBlock, IrValue> incoming = new LinkedHashMap<>();
    for (int i = 0; i < phi.blocks().size(); i++) {
      IrValue earlier = incoming.put(phi.blocks().get(i), phi.operand(i));
      if (earlier != null && !earlier.equals(phi.operand(i))) {
        throw new InputException(
            phi.location(), "the phi has two values for " + phi.blocks().get(i));
      }
    }
    setIncoming(phi, incoming);
  }

  private void removeUnreachableBlocks(ControlFlow flow) {
    if (!function.blocks().removeIf(block -> !flow.isReachable(block))) {
      return;
    }
    for (BasicBlock block : function.blocks()) {
      for (Instruction phi : block.phis()) {
        Map<BasicBlock, IrValue> incoming = new LinkedHashMap<>();
        for (int i = 0; i < phi.blocks().size(); i++) {
          if (flow.isReachable(phi.blocks().get(i))) {
            incoming.put(phi.blocks().get(i), phi.operand(i));
          }
        }
        setIncoming(phi, incoming);
      }
    }
  }

  private static void setIncoming(Instruction phi, Map<BasicBlock, IrValue> incoming) {
    phi.blocks().clear();
    phi.blocks().addAll(incoming.keySet());
    phi.operands().clear();
    phi.operands().addAll(incoming.values());
  }
}
