package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.expression.Expression;

/** Where one wave's active lanes leave what a shader gives to the next stage. */
public interface Outlet {
  /** For a launch that wants none of it. */
  Outlet NONE =
      new Outlet() {
        @Override
        public void export(Wave wave, String target, int dword, Expression value) {}

        @Override
        public void takeResult(Wave wave) {}
      };

  /** Takes one of the four dwords of an export. */
  void export(Wave wave, String target, int dword, Expression value);

  /** Takes the returned value from the first scalars and rows. */
  void takeResult(Wave wave);
}
