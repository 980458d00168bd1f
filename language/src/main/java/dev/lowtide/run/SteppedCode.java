package dev.lowtide.run;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.Listing;
import dev.lowtide.emulator.SteppedWave;
import dev.lowtide.launch.KernelExecutor;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A kernel's machine code on the emulator, whose waves run as far as a driver steps them. */
public final class SteppedCode {
  /** One turn of a wave. See {@link SteppedWave}, whose faults this turns into ours. */
  public static final class Turn {
    private final SteppedWave wave;
    private final EmulatorExecutor executor;
    private final Listing listing;

    private Turn(SteppedWave wave, EmulatorExecutor executor, Listing listing) {
      this.wave = wave;
      this.executor = executor;
      this.listing = listing;
    }

    /** The work-item of each lane that has one. */
    public List<GlobalId> workItems() {
      return IntStream.range(0, wave.lanes())
          .mapToObj(wave::globalId)
          .map(id -> new GlobalId(id[0], id[1], id[2]))
          .toList();
    }

    public boolean isRunning() {
      return wave.isRunning();
    }

    public boolean hasEnded() {
      return wave.hasEnded();
    }

    /** The line of the disassembly that has the next instruction. */
    public int line() {
      return listing.lineAt(wave.address());
    }

    public void step() {
      try {
        wave.step();
      } catch (GpuFault fault) {
        throw executor.convert(fault);
      }
    }

    public long exec() {
      return wave.exec();
    }

    public SequencedMap<String, int[]> registers() {
      return wave.registers();
    }

    public MemorySegment localMemory() {
      return wave.localMemory();
    }
  }

  private final EmulatorExecutor executor;
  private final Listing listing;

  SteppedCode(EmulatorExecutor executor) {
    this.executor = executor;
    listing = executor.listing();
  }

  public String disassembly() {
    return listing.text();
  }

  /** The lines of the disassembly that have an instruction, or start an R600 group. */
  public List<Integer> lines() {
    return listing.lines().values().stream().sorted().toList();
  }

  /**
   * For some of those lines, the instructions of the IR that they were made for. Only our own code
   * has any.
   */
  public SortedMap<Integer, List<SourceLocation>> origins() {
    SortedMap<Integer, List<SourceLocation>> origins = new TreeMap<>();
    new TreeMap<>(executor.places())
        .forEach(
            (address, place) ->
                origins
                    .computeIfAbsent(listing.lineAt(address), _ -> new ArrayList<>())
                    .add(place));
    return origins;
  }

  /**
   * An executor that works on its caller's thread alone. It hands each wave's turn to {@code
   * driver}, which must step the wave until it stops running.
   */
  public KernelExecutor drivenBy(Consumer<Turn> driver) {
    return (grid, arguments, options) ->
        executor.run(
            grid,
            arguments,
            options,
            plain -> plain.drivenBy(wave -> driver.accept(new Turn(wave, executor, listing))));
  }
}
