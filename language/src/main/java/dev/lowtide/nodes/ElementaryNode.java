package dev.lowtide.nodes;

import com.oracle.truffle.api.dsl.Specialization;

/** An elementary function, for which IR promises no particular accuracy. */
public abstract class ElementaryNode extends UnaryNode {
  /** Which function. */
  public enum Kind {
    EXP2,
    LOG2
  }

  private final Kind kind;

  ElementaryNode(Kind kind) {
    this.kind = kind;
  }

  @Specialization
  long compute(long x) {
    return encode(
        switch (kind) {
          case EXP2 -> StrictMath.pow(2, decode(x));
          case LOG2 -> StrictMath.log(decode(x)) / StrictMath.log(2);
        });
  }

  @Override
  public Kind attributes() {
    return kind;
  }
}
