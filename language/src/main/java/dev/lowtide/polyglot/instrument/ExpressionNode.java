package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExecutableNode;

/** An expression that a debugger evaluates in a frame of a {@link Mirror}. */
public final class ExpressionNode extends ExecutableNode {
  private final ExpressionParser.Term term;
  private final boolean isCondition;

  /**
   * Reads {@code text}.
   *
   * @param isCondition whether to give a boolean, which is all that Truffle takes for a condition
   * @throws ExpressionException if it is no expression
   */
  public ExpressionNode(TruffleLanguage<?> language, String text, boolean isCondition) {
    super(language);
    this.isCondition = isCondition;
    term = ExpressionParser.parse(text);
  }

  /** Throws an {@link ExpressionException} unless {@code text} is an expression. */
  public static void requireSyntax(String text) {
    ExpressionParser.parse(text);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    if (frame.getArguments().length == 0 || !(frame.getArguments()[0] instanceof Activation call)) {
      throw new ExpressionException("no kernel is running here");
    }
    return evaluate(call);
  }

  @TruffleBoundary
  private Object evaluate(Activation call) {
    Datum value = term.evaluate(new Environment(call));
    return isCondition ? value.isTrue() : DatumObject.of(value);
  }
}
