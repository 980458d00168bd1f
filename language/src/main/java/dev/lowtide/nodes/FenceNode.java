package dev.lowtide.nodes;

/** Completes earlier memory accesses before later ones start. */
public final class FenceNode extends OrderNode {}
