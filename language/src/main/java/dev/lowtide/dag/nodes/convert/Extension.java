package dev.lowtide.dag.nodes.convert;

import dev.lowtide.dag.DagNode;

/** What fills the new bits of a widened integer. */
public enum Extension {
  ANY,
  ZERO,
  SIGN;

  public static Extension of(boolean signed) {
    return signed ? SIGN : ZERO;
  }

  DagNode blank() {
    return switch (this) {
      case ANY -> AnyExtendNodeGen.create();
      case ZERO -> ZeroExtendNodeGen.create();
      case SIGN -> SignExtendNodeGen.create();
    };
  }
}
