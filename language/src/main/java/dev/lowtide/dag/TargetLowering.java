package dev.lowtide.dag;

import dev.lowtide.base.Gpu;
import java.util.List;

/** What the DAG needs to know of the machine that it is lowered for. */
public interface TargetLowering {
  Gpu gpu();

  /** Whether values of this type may remain after type legalization. */
  boolean isLegal(ValueType type);

  ActionTable actions();

  /** The classes whose static methods are the target's rules. These come before a node's own. */
  List<Class<?>> ruleClasses();

  /**
   * The constant that the target likes best among those with the {@code demanded} bits of {@code
   * constant}. Asked again about its answer, it must stay with that.
   */
  default long preferredConstant(long constant, long demanded, ValueType type) {
    return constant & demanded;
  }

  /** The space that a kernel's arguments are read from. */
  Space argumentSpace();

  /** The integer type of an address in that space. */
  default ValueType pointerType(Space space) {
    return ValueType.integer(gpu().pointerBits(space.number()));
  }
}
