package dev.lowtide.check.prove.wave;

import dev.lowtide.check.prove.model.AreaAccess;
import dev.lowtide.check.prove.model.Journal;
import dev.lowtide.term.Bits;
import java.util.List;

/**
 * What machine code does in one lane, provided that none of the faults can hold and that each
 * access is aligned and inside its region.
 *
 * @param hasWorkItem whether the lane has one
 */
public record Behaviour(Bits hasWorkItem, Journal memory, List<Touch> touches, List<Fault> faults) {
  /** An access, and the instruction that makes it. */
  public record Touch(AreaAccess access, boolean writes, String place) {}

  /** A truth under which the code goes wrong, and how. */
  public record Fault(Bits happens, String description) {}
}
