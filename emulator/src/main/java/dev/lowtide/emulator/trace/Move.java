package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Pattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trace's access to memory. As a step it checks that all lanes fit one mapping, and a load then
 * happens at once. A store or an atomic waits for the end of the trace.
 */
public final class Move implements Trace.Step {
  /** One dword of what a load gives. It is the source of a {@link Operator#GIVEN}. */
  public record Part(Move load, int index) {}

  /**
   * Where the lanes go: to a uniform base, plus a pattern or an offset of their own.
   *
   * @param offset the halves of that offset, or nothing
   */
  public record Target(Expression base, Pattern pattern, List<Expression> offset) {}

  public final Access access;
  public final Target target;

  /** The mask of the lanes that take part. */
  public final Expression lanes;

  /** Empty for a load. */
  public final List<Expression> data;

  public final @Nullable AtomicOperation update;

  /** Where the memory of the wave that was followed lay. */
  boolean isOnHeap;

  Move(
      Access access,
      Target target,
      Expression lanes,
      List<Expression> data,
      @Nullable AtomicOperation update) {
    this.access = access;
    this.target = target;
    this.lanes = lanes;
    this.data = data;
    this.update = update;
  }

  public boolean isOnHeap() {
    return isOnHeap;
  }

  public boolean loads() {
    return data.isEmpty();
  }

  /** Whether it loads the same for all lanes. */
  public boolean isUniformLoad() {
    return loads() && target.offset.isEmpty() && target.pattern.span() == 0;
  }

  public Expression part(int index) {
    return Expression.given(new Part(this, index), isUniformLoad());
  }
}
