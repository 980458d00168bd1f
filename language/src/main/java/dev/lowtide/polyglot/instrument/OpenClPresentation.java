package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.debug.DebugInfo;
import dev.lowtide.ir.debug.SourcePoint;
import dev.lowtide.ir.debug.SourceScope;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.ir.debug.SourceVariable;
import dev.lowtide.reference.SourceProgram;
import dev.lowtide.reference.SteppedItem;
import dev.lowtide.run.Build;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** Unoptimized IR as the OpenCL C that it comes from. A statement is what one line does. */
final class OpenClPresentation implements Presentation {
  private final DebugInfo info;
  private final SourceProgram program;
  private final Sources sources;
  private final DataLayout layout;
  private final Outline outline;
  private final Map<Instruction, List<Level>> levels = new HashMap<>();

  OpenClPresentation(Build build, DebugInfo info, Sources sources) {
    this.info = info;
    this.sources = sources;
    layout = new DataLayout(build.gpu());
    program = new SourceProgram(info.module(), build.name(), build.sourceText().orElseThrow());
    var builder = new Outline.Builder();
    for (IrFunction function : info.module().functions()) {
      for (BasicBlock block :
          function.unsupported() == null ? function.blocks() : List.<BasicBlock>of()) {
        block.instructions().stream()
            .filter(instruction -> isStop(instruction, block.terminator()))
            .forEach(instruction -> place(instruction, builder));
      }
    }
    outline = builder.build();
  }

  private void place(Instruction instruction, Outline.Builder builder) {

    List<Level> chain = new ArrayList<>();
    for (SourcePoint point = info.points().get(instruction);
        point != null;
        point = point.inlinedAt()) {
      SourcePoint here = point;
      SourceScope function = point.scope().function();
      Optional<SourceSection> head = sources.lineAt(function.start());
      Optional<SourceSection> line = sources.lineAt(point.place());
      if (head.isPresent() && line.isPresent()) {
        chain.addFirst(
            new Level(
                builder.add(function, function.name(), head.get(), line.get()),
                (item, _) -> variablesAt(here, item)));
      }
    }
    levels.put(instruction, chain);
  }

  /**
   * What clang adds where a variable's life starts or a block ends is no place to stop. But a
   * function stops at its last brace, and does so while its variables still have their values.
   */
  private boolean isStop(Instruction instruction, Instruction terminator) {
    SourcePoint point = info.points().get(instruction);
    if (point == null) {
      return false;
    }
    if (terminator.operation() instanceof Operation.Return
        && point.equals(info.points().get(terminator))) {
      return true;
    }
    return !(instruction.operation() instanceof Operation.Call call
            && call.intrinsic().startsWith("llvm.lifetime."))
        && sources
            .lineAt(point.place())
            .filter(line -> "}".contentEquals(line.getCharacters()))
            .isEmpty();
  }

  private SequencedMap<String, Supplier<Datum>> variablesAt(SourcePoint point, SteppedItem item) {
    // Outer ones come first, so that an inner one of the same name replaces them.
    List<SourceVariable> visible =
        info.variables().stream()
            .filter(variable -> variable.isVisibleAt(point))
            .sorted(
                Comparator.comparingInt(OpenClPresentation::depthOf)
                    .thenComparingInt(OpenClPresentation::lineOf))
            .toList();
    SequencedMap<String, Supplier<Datum>> variables = new LinkedHashMap<>();
    for (SourceVariable variable : visible) {
      var pointer =
          new SourceType.Pointer(layout.storeSize(variable.address().type()), variable.type());
      item.valueOf(variable.address())
          .map(address -> new Datum(pointer, address, 0, item::objectAt))
          .ifPresent(address -> variables.put(variable.name(), () -> address.element(0)));
    }
    return variables;
  }

  private static int depthOf(SourceVariable variable) {
    return variable.declaration() == null ? -1 : variable.declaration().scope().depth();
  }

  private static int lineOf(SourceVariable variable) {
    return variable.declaration() == null ? 0 : variable.declaration().place().line();
  }

  @Override
  public IrModule module() {
    return info.module();
  }

  @Override
  public SourceProgram program() {
    return program;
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
