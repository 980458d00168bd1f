package dev.lowtide.reference;

import dev.lowtide.ir.IrFunction;
import java.util.List;

/** A translated function. There is no recursion, so its registers are its own for good. */
record TranslatedFunction(
    IrFunction function, StepSequence entry, List<List<Scalar>> parameters, List<Scalar> result) {}
