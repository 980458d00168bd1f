package dev.lowtide.dag.nodes.floating;

import dev.lowtide.dag.DagNode;

/** A way to round a float to a whole number. */
public enum Rounding {
  DOWN,
  UP,
  TOWARD_ZERO,
  NEAREST_EVEN,
  NEAREST_AWAY;

  DagNode blank() {
    return RoundNodeGen.create(this);
  }
}
