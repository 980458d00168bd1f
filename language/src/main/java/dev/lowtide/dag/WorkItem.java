package dev.lowtide.dag;

import dev.lowtide.base.KernelFault;
import java.util.function.LongUnaryOperator;

/** What a running node can see beyond its operands. */
public interface WorkItem {
  long launchValue(LaunchValue value);

  ShaderItem asShader();

  WaveView wave();

  /** Reads an access of up to 8 bytes, zero-extended. {@code node} is named if it faults. */
  long load(DagNode node, Access access, long address);

  /** Writes an access of up to 8 bytes. */
  void store(DagNode node, Access access, long address, long bits);

  /** Replaces up to 8 bytes by a function of them, indivisibly, and returns what they were. */
  long update(DagNode node, Access access, long address, LongUnaryOperator function);

  KernelFault fault(KernelFault.Kind kind, DagNode node, String cause);
}
