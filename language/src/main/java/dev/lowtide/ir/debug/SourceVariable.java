package dev.lowtide.ir.debug;

import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.IrValue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A variable or a parameter that lives in memory, as all do in unoptimized IR.
 *
 * @param declaration null for a variable outside all functions
 * @param address the alloca, parameter or global that holds it
 */
public record SourceVariable(
    String name, SourceType type, @Nullable SourcePoint declaration, IrValue address) {

  /** Whether its name means anything at a point. */
  public boolean isVisibleAt(SourcePoint point) {
    return declaration == null
        || (point.scope().isWithin(declaration.scope())
            && point.place().line() >= declaration.place().line()
            && (address instanceof GlobalVariable
                || Objects.equals(point.inlinedAt(), declaration.inlinedAt())));
  }
}
