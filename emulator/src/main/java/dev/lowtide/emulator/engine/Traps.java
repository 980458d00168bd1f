package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives;
import dev.lowtide.emulator.GpuFault;
import java.util.List;

/** What an instruction that stops the wave for the host does, on either machine. */
public final class Traps {
  private Traps() {}

  /** Emits the fault, and returns the exit that ends the block. */
  public static Exit emit(RoutineBuilder builder, Site site) {
    builder.acrossLanes(
        List.of(),
        List.of(),
        wave -> {
          CompilerDirectives.transferToInterpreter();
          throw wave.supervisor.fault(
              GpuFault.Kind.TRAP, wave, wave.firstLane(), site, "the kernel trapped");
        });
    return Exit.END;
  }
}
