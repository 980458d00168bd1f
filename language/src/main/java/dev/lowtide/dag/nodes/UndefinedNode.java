package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any value at all: IR's {@code undef} and {@code poison}. It runs as junk. */
public final class UndefinedNode extends PureNode {
  @CompilationFinal private @Nullable Object data;

  @Override
  protected boolean evaluatesInline() {
    return true;
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    if (data == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      data = junk(type(), 0);
    }
    return data;
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return open;
  }

  @Override
  protected boolean isUndefined() {
    return true;
  }

  @Override
  public boolean isWellTyped() {
    return operandCount() == 0;
  }

  @Override
  public boolean isGlue() {
    return true;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
