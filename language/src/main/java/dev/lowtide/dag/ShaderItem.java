package dev.lowtide.dag;

import dev.lowtide.base.ShaderPort;

/** What a running node can see of the stages around a shader. */
public interface ShaderItem {
  /** One of the registers of a parameter. */
  int input(int parameter, int register);

  /** A dword of one of R600's constant buffers. Past the end, the cache gives zeros. */
  int constant(Space buffer, int index);

  void export(ShaderPort target, int dword, int bits);

  /** Ends the work-item with no result. */
  void retire();

  /** Takes one of the registers of the returned value. */
  void result(int register, int bits);
}
