package dev.lowtide.ir;

import dev.lowtide.ir.Operation.Alloca;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.Branch;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.Cast;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.ExtractElement;
import dev.lowtide.ir.Operation.ExtractValue;
import dev.lowtide.ir.Operation.Fence;
import dev.lowtide.ir.Operation.FloatBinary;
import dev.lowtide.ir.Operation.FloatCompare;
import dev.lowtide.ir.Operation.FloatNegate;
import dev.lowtide.ir.Operation.Freeze;
import dev.lowtide.ir.Operation.GetElementPtr;
import dev.lowtide.ir.Operation.InsertElement;
import dev.lowtide.ir.Operation.InsertValue;
import dev.lowtide.ir.Operation.IntBinary;
import dev.lowtide.ir.Operation.IntCompare;
import dev.lowtide.ir.Operation.Jump;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Phi;
import dev.lowtide.ir.Operation.Return;
import dev.lowtide.ir.Operation.Select;
import dev.lowtide.ir.Operation.ShuffleVector;
import dev.lowtide.ir.Operation.Store;
import dev.lowtide.ir.Operation.Switch;
import dev.lowtide.ir.Operation.Unreachable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints instructions and their operands. */
final class InstructionPrinter {
  private final Map<Object, String> names;

  /** Takes the names that replace the own names of values and blocks. */
  InstructionPrinter(Map<Object, String> names) {
    this.names = names;
  }

  String print(Instruction instruction) {
    String result = instruction.type().equals(IrType.VOID) ? "" : value(instruction) + " = ";
    Operation operation = instruction.operation();
    return result + opcode(operation) + " " + rest(instruction);
  }

  String label(BasicBlock block) {
    return "%" + Syntax.name(names.getOrDefault(block, block.name()));
  }

  String incoming(IrValue value, BasicBlock block) {
    return "[ " + value(value) + ", " + label(block) + " ]";
  }

  String typed(IrValue value) {
    return value.type() + " " + value(value);
  }

  String value(IrValue value) {
    return switch (value) {
      case Instruction named -> "%" + Syntax.name(names.getOrDefault(named, named.name()));
      case Parameter named -> "%" + Syntax.name(names.getOrDefault(named, named.name()));
      case GlobalVariable global -> Syntax.global(global.name());
      case Constant.IntConstant integer when integer.type().bits() == 1 ->
          integer.value().testBit(0) ? "true" : "false";
      case Constant.IntConstant integer -> integer.signed().toString();
      case Constant.FloatConstant real -> Syntax.real(real);
      case Constant.Zero zero ->
          zero.type() instanceof IrType.PointerType ? "null" : "zeroinitializer";
      case Constant.Undef _ -> "undef";
      case Constant.Poison _ -> "poison";
      case Constant.Aggregate aggregate -> aggregate(aggregate);
      case Constant.Expression expression -> expression(expression);
    };
  }

  private String typedList(List<? extends IrValue> values) {
    return values.stream().map(this::typed).collect(Collectors.joining(", "));
  }

  private String aggregate(Constant.Aggregate aggregate) {
    String members = typedList(aggregate.members());
    return switch (aggregate.type()) {
      case IrType.VectorType _ -> "<" + members + ">";
      case IrType.StructType struct ->
          struct.packed() ? "<{ " + members + " }>" : "{ " + members + " }";
      default -> "[" + members + "]";
    };
  }

  private String expression(Constant.Expression expression) {
    String operands = typedList(expression.operands());
    String inside =
        switch (expression.operation()) {
          case Cast _ -> operands + " to " + expression.type();
          case GetElementPtr address -> address.sourceType() + ", " + operands;
          case ShuffleVector shuffle -> operands + ", " + mask(shuffle);
          default -> operands;
        };
    return opcode(expression.operation()) + " (" + inside + ")";
  }

  /** The keywords before the first type. */
  private static String opcode(Operation operation) {
    String flags = Syntax.flags(operation.flags());
    return switch (operation) {
      case IntBinary binary -> Syntax.keyword(binary.opcode()) + flags;
      case FloatBinary binary -> Syntax.keyword(binary.opcode()) + flags;
      case Cast cast -> Syntax.keyword(cast.opcode()) + flags;
      case FloatNegate _ -> "fneg" + flags;
      case IntCompare compare -> "icmp" + flags + " " + Syntax.keyword(compare.predicate());
      case FloatCompare compare -> "fcmp" + flags + " " + Syntax.keyword(compare.predicate());
      case Select _ -> "select" + flags;
      case Freeze _ -> "freeze";
      case Phi _ -> "phi" + flags;
      case ExtractElement _ -> "extractelement";
      case InsertElement _ -> "insertelement";
      case ShuffleVector _ -> "shufflevector";
      case ExtractValue _ -> "extractvalue";
      case InsertValue _ -> "insertvalue";
      case GetElementPtr _ -> "getelementptr" + flags;
      case Alloca _ -> "alloca";
      case Load load -> "load" + atomic(load.access()) + volatility(load.access());
      case Store store -> "store" + atomic(store.access()) + volatility(store.access());
      case AtomicRmw atomic ->
          "atomicrmw" + volatility(atomic.access()) + " " + Syntax.keyword(atomic.opcode());
      case CompareExchange exchange ->
          "cmpxchg" + (exchange.weak() ? " weak" : "") + volatility(exchange.access());
      case Fence _ -> "fence";
      case Call _ -> "call" + flags;
      case Jump _, Branch _ -> "br";
      case Switch _ -> "switch";
      case Return _ -> "ret";
      case Unreachable _ -> "unreachable";
    };
  }

  private String rest(Instruction instruction) {
    List<IrValue> operands = instruction.operands();
    List<BasicBlock> blocks = instruction.blocks();
    String all = typedList(operands);
    return switch (instruction.operation()) {
      case IntBinary _, FloatBinary _, IntCompare _, FloatCompare _ ->
          typed(operands.get(0)) + ", " + value(operands.get(1));
      case FloatNegate _, Select _, Freeze _, ExtractElement _, InsertElement _, Unreachable _ ->
          all;
      case Cast _ -> all + " to " + instruction.type();
      case Phi _ ->
          IntStream.range(0, blocks.size())
              .mapToObj(i -> incoming(operands.get(i), blocks.get(i)))
              .collect(Collectors.joining(", ", instruction.type() + " ", ""));
      case ShuffleVector shuffle -> all + ", " + mask(shuffle);
      case ExtractValue extract -> all + indices(extract.indices());
      case InsertValue insert -> all + indices(insert.indices());
      case GetElementPtr address -> address.sourceType() + ", " + all;
      case Alloca alloca ->
          "%s, %s%s, addrspace(%s)"
              .formatted(
                  alloca.allocatedType(),
                  all,
                  Syntax.alignment(alloca.alignment()),
                  ((IrType.PointerType) instruction.type()).addressSpace());
      case Load load -> instruction.type() + ", " + all + access(load.access(), "");
      case Store store -> all + access(store.access(), "");
      case AtomicRmw atomic -> all + access(atomic.access(), "");
      case CompareExchange exchange ->
          all + access(exchange.access(), Syntax.ordering(exchange.onFailure(), ""));
      case Fence fence -> Syntax.ordering(fence.ordering(), fence.scope()).strip();
      case Call call -> Syntax.head(call.callee()).strip() + arguments(call, operands);
      case Jump _ -> "label " + label(blocks.get(0));
      case Branch _ -> all + ", label " + label(blocks.get(0)) + ", label " + label(blocks.get(1));
      case Switch _ ->
          IntStream.range(0, blocks.size())
              .mapToObj(
                  i ->
                      typed(operands.get(i))
                          + ", label "
                          + label(blocks.get(i))
                          + (i == 0 ? " [" : ""))
              .collect(Collectors.joining(" ", "", " ]"));
      case Return _ -> operands.isEmpty() ? "void" : all;
    };
  }

  private String arguments(Call call, List<IrValue> operands) {
    Iterator<IrValue> values = operands.iterator();
    Iterator<String> metadata = call.metadata().iterator();
    StringJoiner arguments = new StringJoiner(", ", "(", ")");
    for (Parameter parameter : call.callee().parameters()) {
      String argument =
          parameter.type() instanceof IrType.OpaqueType
              ? "!" + Syntax.quote(metadata.next())
              : value(values.next());
      arguments.add(parameter.type() + Syntax.attributes(parameter.attributes()) + " " + argument);
    }
    return arguments.toString();
  }

  private static String mask(ShuffleVector shuffle) {
    return shuffle.mask().stream()
        .map(lane -> lane < 0 ? "i32 poison" : "i32 " + lane)
        .collect(Collectors.joining(", ", "<" + shuffle.mask().size() + " x i32> <", ">"));
  }

  private static String indices(List<Integer> indices) {
    return indices.stream().map(index -> ", " + index).collect(Collectors.joining());
  }

  private static String atomic(MemoryAccess access) {
    return access.isAtomic() ? " atomic" : "";
  }

  private static String volatility(MemoryAccess access) {
    return access.isVolatile() ? " volatile" : "";
  }

  private static String access(MemoryAccess access, String onFailure) {
    return Syntax.ordering(access.ordering(), access.scope())
        + onFailure
        + Syntax.alignment(access.alignment());
  }
}
