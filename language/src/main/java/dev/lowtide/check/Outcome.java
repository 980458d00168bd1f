package dev.lowtide.check;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.Reach;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A finished check.
 *
 * @param checker which has the evidence
 * @param isWrapped whether the checker's kernel is one that was put around a plain function
 */
public record Outcome(Finding finding, Checker checker, boolean isWrapped) {
  public Extent extent() {
    Set<Instruction> wrapper =
        isWrapped ? Reach.instructions(checker.kernel()).collect(Collectors.toSet()) : Set.of();
    return Extent.of(checker.evidence().coverage(), checker.build(), wrapper);
  }
}
