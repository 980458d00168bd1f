package dev.lowtide.reference;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.Reach;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * OpenCL C as IR that no optimizer has touched, in which the kernel's own faults are looked for.
 * Its barriers and asynchronous copies are still calls, of the functions that {@link GroupCalls}
 * knows. Its instructions stand at their lines in the source.
 */
public final class SourceProgram {
  private static final Pattern WORD = Pattern.compile("\\w+");

  private final IrModule module;
  private final Set<String> words;

  /** Takes over {@code module}, which was compiled with line tables from the text of a file. */
  public SourceProgram(IrModule module, String file, String text) {
    this.module = module;
    this.words = WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    module.functions().forEach(function -> moveToSource(function, file));
  }

  /** An instruction without a line gets that of the one before, or the function's first. */
  private static void moveToSource(IrFunction function, String file) {
    SourceLocation place =
        Reach.instructions(function)
            .map(Instruction::sourceLine)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (place == null) {
      return;
    }
    for (Instruction instruction : Reach.instructions(function).toList()) {
      SourceLocation own = instruction.sourceLine();
      place = own != null && own.line() > 0 ? own : place;
      instruction.moveTo(place.expanding(file));
    }
  }

  /** Whether an instruction is part of a built-in function that was not inlined. */
  boolean isBuiltIn(Instruction instruction) {
    return instruction.location().file().equals(module.file());
  }

  /** This program's form of a function of the optimized one, if it has that. */
  Optional<IrFunction> counterpart(IrFunction function) {
    return module.function(function.name());
  }

  /**
   * The source's name for a value: clang adds suffixes after a dot, and a number to a duplicate.
   */
  String identifier(String name) {
    String whole = name.substring(0, (name + '.').indexOf('.'));
    String word = whole;
    while (!words.contains(word) && word.matches(".+\\d")) {
      word = word.substring(0, word.length() - 1);
    }
    return words.contains(word) ? word : whole;
  }

  /** The same for a variable of the module, which clang names after the function that has it. */
  String identifierOfGlobal(String name) {
    return identifier(name.replaceFirst("^(__const\\.)?[^.]*\\.", ""));
  }
}
