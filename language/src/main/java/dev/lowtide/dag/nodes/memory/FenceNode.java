package dev.lowtide.dag.nodes.memory;

import dev.lowtide.dag.nodes.OrderNode;

/** Completes earlier memory accesses before later ones start. */
public final class FenceNode extends OrderNode {}
