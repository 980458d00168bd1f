package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/** Where one wave's active lanes leave what a shader gives to the next stage. */
public interface Outlet {
  /** For a launch that wants none of it. */
  Outlet NONE =
      new Outlet() {
        @Override
        public void export(Wave wave, String target, int dword, Operand value) {}

        @Override
        public void takeResult(Wave wave) {}
      };

  /** Takes one of the four dwords of an export. */
  void export(Wave wave, String target, int dword, Operand value);

  /** Takes the returned value from the first scalars and rows. */
  void takeResult(Wave wave);

  /** The action that exports a register or a constant. */
  static WaveAction exporting(String target, int dword, Operand value) {
    return wave -> send(wave, target, dword, value);
  }

  @TruffleBoundary
  private static void send(Wave wave, String target, int dword, Operand value) {
    wave.outlet.export(wave, target, dword, value);
  }

  @TruffleBoundary
  static void returning(Wave wave) {
    wave.outlet.takeResult(wave);
  }
}
