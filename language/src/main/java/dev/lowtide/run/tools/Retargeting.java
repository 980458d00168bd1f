package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.PointerStep;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.Shaders;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Edits IR text so that llc compiles it for our ABI, whatever its triple. Lines keep their numbers.
 * An intrinsic of the other family becomes a small function, which llc inlines.
 */
final class Retargeting {
  private static final Pattern TARGET_LINE =
      Pattern.compile("(?m)^[ \\t]*target +(triple|datalayout) *=.*");
  private static final Pattern TARGET_ATTRIBUTE =
      Pattern.compile("\"(target-cpu|target-features)\"=\"[^\"]*\"|\"amdgpu-no-[^\"]*\"(?!=)");
  private static final Pattern OTHER_CHIP =
      Pattern.compile("\"target-cpu\"=\"(?!tahiti\"|cypress\")");

  private static final Pattern FAST_MATH_ATTRIBUTE =
      Pattern.compile(
          "(\"(?:unsafe|no-nans|no-infs|no-signed-zeros|approx-func)-fp-math\"=)\"true\"");

  /** A string, which stays, or a promise about a value that the reference does not hold it to. */
  private static final Pattern PROMISE =
      Pattern.compile(
          "(\"[^\"\\n]*+\")|, *!(?:nofpclass|nonnull) +!\\d+|(?<= )(?:nonnull(?= )"
              + "|nofpclass\\([\\w ]*\\)|range(?<!call [a-z ]{0,80})\\(i[-\\d, ]*\\))");

  private static final Pattern EXTERNAL_COPY =
      Pattern.compile("(?m)^(@\\S+ *= *)available_externally");

  private final IrModule module;
  private final Gpu gpu;
  private final Shims shims;
  private final List<String> lines;

  private Retargeting(IrModule module, String text, Gpu gpu) {
    this.module = module;
    this.gpu = gpu;
    this.shims = new Shims(gpu);
    this.lines = new ArrayList<>(text.lines().toList());
  }

  /** llc may assume no more than the reference does, and nothing links a variable. */
  static String apply(IrModule module, String given, Gpu gpu) {
    module
        .function("llvm.amdgcn.groupstaticsize")
        .ifPresent(
            size -> {
              throw new InputException(
                  size.location(),
                  "llc leaves the value of "
                      + size
                      + " to a driver, so its code cannot be run here");
            });
    // Edits by line and column come first, while the places are still those of the module.
    var edit = new Retargeting(module, given, gpu);
    List<IrFunction> foreign = module.functions().stream().filter(edit::isForeign).toList();
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration() && function.unsupported() == null) {
        edit.releaseFirstPixelInput(function);
        if (!foreign.isEmpty()) {
          edit.replaceLoads(function);
        }
      }
    }
    String edited = String.join("\n", edit.lines) + "\n";
    String strict = FAST_MATH_ATTRIBUTE.matcher(edited).replaceAll("$1\"false\"");
    String plain = PROMISE.matcher(strict).replaceAll("$1");
    String text = EXTERNAL_COPY.matcher(plain).replaceAll("$1internal");
    if (foreign.isEmpty()
        && module.triple().equals(gpu.triple())
        && !OTHER_CHIP.matcher(text).find()) {
      return text;
    }
    String result = TARGET_LINE.matcher(text).replaceAll("");
    result = TARGET_ATTRIBUTE.matcher(result).replaceAll("\"lowtide\"");
    for (IrFunction intrinsic : foreign) {
      String name = Pattern.quote("@" + intrinsic.name());
      result = result.replaceAll("(?m)^[ \\t]*declare .*" + name + " *\\(.*", "");
      result = result.replaceAll(name + "(?= *\\()", edit.shims.standIn(intrinsic));
    }
    return result + edit.shims.text(result);
  }

  /**
   * Takes a pixel shader's input 0 out of dead code. Its registers depend on whether it is used,
   * the object may not tell, and llc counts some dead code as a use.
   */
  private void releaseFirstPixelInput(IrFunction function) {
    Parameter idle = gpu == Gpu.SI ? Shaders.idlePixelInput(function) : null;
    if (idle == null) {
      return;
    }
    // From the end, so that an edit moves no place that is still to come.
    String use = Pattern.quote(idle.toString()) + "(?![-\\w$.])";
    Reach.instructions(function)
        .filter(instruction -> instruction.operands().contains(idle))
        .map(Instruction::location)
        .toList()
        .reversed()
        .forEach(
            place -> {
              String line = lines.get(place.line() - 1);
              int start = place.column() - 1;
              lines.set(
                  place.line() - 1,
                  line.substring(0, start) + line.substring(start).replaceAll(use, "undef"));
            });
  }

  private boolean isForeign(IrFunction function) {
    WorkItemIntrinsic intrinsic = WorkItemIntrinsic.of(function);
    if (intrinsic == null) {
      return gpu == Gpu.R600 && function.intrinsic().equals("llvm.amdgcn.s.waitcnt");
    }
    return function.name().startsWith(gpu == Gpu.SI ? "llvm.r600." : "llvm.amdgcn.")
        || (module.isHsa() && intrinsic.kind() == WorkItemIntrinsic.Kind.IMPLICIT_ARGUMENT_POINTER);
  }

  /** A place in the dispatch packet or the implicit arguments, which our ABI lays out otherwise. */
  private record Place(List<Shims.Field> fields, long offset) {}

  /** Turns the loads through a foreign pointer into calls that compute what they would read. */
  private void replaceLoads(IrFunction function) {
    var layout = new DataLayout(gpu);
    Map<IrValue, Place> places = new HashMap<>();
    for (BasicBlock block : new ControlFlow(function).reversePostOrder()) {
      for (Instruction instruction : block.instructions()) {
        Place base =
            instruction.operands().stream()
                .map(places::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        PointerStep step = base == null ? null : PointerStep.of(instruction, layout);
        if (base == null) {
          List<Shims.Field> fields = fieldsBehind(instruction);
          if (!fields.isEmpty()) {
            places.put(instruction, new Place(fields, 0));
          }
        } else if (step != null && step.strides() == 0) {
          places.put(instruction, new Place(base.fields(), base.offset() + step.offset()));
        } else if (instruction.operation() instanceof Operation.Load
            && instruction.type().scalar() instanceof IrType.IntType) {
          String reader =
              shims.reader(
                  base.fields(),
                  base.offset(),
                  instruction.type(),
                  layout.bits(instruction.type()));
          int line = instruction.location().line() - 1;
          lines.set(
              line,
              lines
                  .get(line)
                  .replaceFirst(
                      "= *load .*", "= call " + instruction.type() + " " + reader + "()"));
        } else {
          throw new InputException(
              instruction.location(),
              "for llc, IR of another triple may read the launch's sizes only with loads at constant offsets");
        }
      }
    }
  }

  private List<Shims.Field> fieldsBehind(Instruction instruction) {
    WorkItemIntrinsic intrinsic = WorkItemIntrinsic.of(instruction);
    if (intrinsic == null || !isForeign(((Operation.Call) instruction.operation()).callee())) {
      return List.of();
    }
    return switch (intrinsic.kind()) {
      case DISPATCH_POINTER -> Shims.dispatchPacket();
      case IMPLICIT_ARGUMENT_POINTER ->
          module.isHsa() ? Shims.hsaImplicitArguments() : Shims.mesaImplicitArguments();
      case KERNARG_POINTER ->
          throw new InputException(instruction.location(), "llc has no kernarg pointer on R600");
      default -> List.of();
    };
  }
}
