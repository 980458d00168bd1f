package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a translation keeps if a debugger is to run it: a sequence for each instruction, and where
 * values are.
 */
record Stops(Map<StepSequence, Instruction> instructions, Map<IrValue, List<Scalar>> registers) {
  Stops() {
    this(new HashMap<>(), new HashMap<>());
  }
}
