package dev.lowtide.ir.debug;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrModule;
import java.util.List;
import java.util.Map;

/** A module, with the points of those instructions that have one, and the source's variables. */
public record DebugInfo(
    IrModule module, Map<Instruction, SourcePoint> points, List<SourceVariable> variables) {}
