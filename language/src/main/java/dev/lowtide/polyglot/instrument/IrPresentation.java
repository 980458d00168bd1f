package dev.lowtide.polyglot.instrument;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.MemoryView;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.DominatorTree;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.reference.SourceProgram;
import dev.lowtide.reference.SteppedItem;
import dev.lowtide.run.Build;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * IR as its own text. Each instruction is a statement, and each value that is sure to be set a
 * variable.
 */
final class IrPresentation implements Presentation {
  private final IrModule module;
  private final Types types;
  private final Outline outline;
  private final Map<Instruction, List<Level>> levels = new HashMap<>();

  IrPresentation(Build build, Source text) {
    module = build.module();
    types = new Types(new DataLayout(build.gpu()));
    var builder = new Outline.Builder();
    for (IrFunction function : module.functions()) {
      if (function.unsupported() == null && !function.isDeclaration()) {
        place(function, text, builder);
      }
    }
    outline = builder.build();
  }

  private void place(IrFunction function, Source text, Outline.Builder builder) {
    SourceSection head = Sources.line(text, function.location().line());
    var dominators = new DominatorTree(new ControlFlow(function));
    for (BasicBlock block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        Outline.Spot spot =
            builder.add(
                function, function.name(), head, Sources.line(text, instruction.location().line()));
        Names names =
            (item, launch) ->
                variables(function, before(instruction, block, dominators), item, launch);
        levels.put(instruction, List.of(new Level(spot, names)));
      }
    }
  }

  /** The instructions that have run on every way to this one, in order. */
  private static List<Instruction> before(
      Instruction instruction, BasicBlock block, DominatorTree dominators) {
    List<Instruction> all =
        new ArrayList<>(block.instructions().subList(0, block.instructions().indexOf(instruction)));
    for (BasicBlock above = dominators.parent(block);
        above != null;
        above = dominators.parent(above)) {
      all.addAll(0, above.instructions());
    }
    return all;
  }

  private SequencedMap<String, Supplier<Datum>> variables(
      IrFunction function, List<Instruction> earlier, SteppedItem item, WatchedLaunch launch) {
    SequencedMap<String, Supplier<Datum>> variables = new LinkedHashMap<>();
    for (GlobalVariable global : module.globals()) {
      if (item.valueOf(global).isPresent()) {
        variables.put(global.toString(), () -> read(global, item, launch).element(0));
      }
    }
    for (Parameter parameter : function.parameters()) {
      variables.put(parameter.toString(), () -> read(parameter, item, launch));
    }
    for (Instruction instruction : earlier) {
      if (!(instruction.type() instanceof IrType.VoidType)) {
        variables.put("%" + instruction.name(), () -> read(instruction, item, launch));
      }
    }
    return variables;
  }

  private Datum read(IrValue value, SteppedItem item, WatchedLaunch launch) {
    SourceType type =
        value.type() instanceof IrType.PointerType pointer
            ? types.pointer(pointer, targetOf(value, launch))
            : types.of(value.type());
    MemoryView bytes = item.valueOf(value).orElseGet(() -> new MemoryView("", MemorySegment.NULL));
    return new Datum(type, bytes, 0, item::objectAt);
  }

  /** A pointer's type does not say what it points to, but where it comes from often does. */
  private SourceType targetOf(IrValue pointer, WatchedLaunch launch) {
    return switch (pointer) {
      case GlobalVariable global -> types.of(global.valueType());
      case Parameter parameter when parameter.attributes().pointee() != null ->
          types.of(requireNonNull(parameter.attributes().pointee()));
      case Parameter parameter
          when module.function(launch.kernel()).orElseThrow().parameters().contains(parameter) ->
          launch.elementOf(parameter.index());
      case Instruction made when made.operation() instanceof Operation.Alloca(IrType type, _) ->
          types.of(type);
      case Instruction made
          when made.operation() instanceof Operation.GetElementPtr(IrType type, _) ->
          type.equals(IrType.I8) && !(made.operand(0) instanceof Instruction)
              ? targetOf(made.operand(0), launch) // An offset in bytes says nothing of the type.
              : types.of(indexed(type, made.operands()));
      default -> Types.BYTE;
    };
  }

  private static IrType indexed(IrType source, List<IrValue> operands) {
    IrType type = source;
    for (IrValue index : operands.subList(Math.min(2, operands.size()), operands.size())) {
      type =
          type.member(
              type instanceof IrType.StructType && index instanceof Constant.IntConstant field
                  ? field.value().intValue()
                  : 0);
    }
    return type;
  }

  @Override
  public IrModule module() {
    return module;
  }

  @Override
  public @Nullable SourceProgram program() {
    return null;
  }

  @Override
  public Outline outline() {
    return outline;
  }

  @Override
  public List<Level> levelsOf(Instruction instruction) {
    return levels.getOrDefault(instruction, List.of());
  }
}
