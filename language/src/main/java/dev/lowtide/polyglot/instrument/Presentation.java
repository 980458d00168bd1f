package dev.lowtide.polyglot.instrument;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.reference.SourceProgram;
import dev.lowtide.reference.SteppedItem;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How the instructions and values of a module appear to a tool. */
sealed interface Presentation permits IrPresentation, OpenClPresentation {
  /** The variables that can be named at one point of one function. */
  interface Names {
    SequencedMap<String, Supplier<Datum>> of(SteppedItem item, WatchedLaunch launch);
  }

  /** A statement that is under way. */
  record Level(Outline.Spot spot, Names names) {}

  IrModule module();

  /** The module as OpenCL C, if it is that. */
  @Nullable SourceProgram program();

  Outline outline();

  /**
   * The statement that an instruction is part of, after those of any calls that were inlined to get
   * there. An instruction that has none is run without a stop.
   */
  List<Level> levelsOf(Instruction instruction);
}
