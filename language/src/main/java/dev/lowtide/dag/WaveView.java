package dev.lowtide.dag;

/** What a running node can see of the other lanes of its wave. */
public interface WaveView {
  /** Leaves a dword for the lanes that will go on with this one, once its block has ended. */
  void offer(int bits);

  int lane();

  /** The mask of the lanes that went on together after the last offer. */
  long active();

  /** What one of those offered. */
  int offered(int lane);
}
