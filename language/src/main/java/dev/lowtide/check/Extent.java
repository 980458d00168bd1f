package dev.lowtide.check;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.Operation;
import dev.lowtide.reference.Coverage;
import dev.lowtide.run.Build;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How much of a function has run.
 *
 * @param share of its IR instructions, with those of the functions that it calls
 * @param linesNotRun those of the source with an instruction that has not, as {@code file:line}
 */
public record Extent(double share, List<String> linesNotRun) {
  /** Leaves out {@code foreign} instructions, and {@code unreachable}, which must not run. */
  static Extent of(Coverage coverage, Build build, Set<Instruction> foreign) {
    Predicate<Instruction> counts =
        instruction ->
            !foreign.contains(instruction)
                && !(instruction.operation() instanceof Operation.Unreachable);
    long run = coverage.run().filter(counts).count();
    List<Instruction> missed = coverage.missed().filter(counts).toList();
    List<String> lines =
        missed.stream()
            // If nothing ran, a list of all lines says no more than the share.
            .filter(_ -> run > 0)
            .map(instruction -> build.atSourceLine(instruction.location()))
            .sorted(Comparator.comparing(SourceLocation::file).thenComparing(SourceLocation::line))
            .map(place -> place.file() + ":" + place.line())
            .distinct()
            .toList();
    return new Extent(run == 0 ? 0 : (double) run / (run + missed.size()), lines);
  }
}
