package dev.lowtide.check.fuzz;

import dev.lowtide.ir.IrType;
import dev.lowtide.launch.Launch;

/** The way in and out of a generated function, and the launch that goes with it. */
interface Ports {
  /** A new value, which differs between work-items unless it is {@code uniform}. */
  Datum input(IrType type, boolean uniform);

  void output(Datum value);

  /** Ends the function. */
  String module();

  Launch launch();
}
