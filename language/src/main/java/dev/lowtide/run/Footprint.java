package dev.lowtide.run;

import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.Resources;
import java.util.List;
import java.util.function.ToIntFunction;

/** What a kernel takes of the chip: as its object says, and how often its compiler spilled. */
public record Footprint(
    String kernel,
    int scalarRegisters,
    int vectorRegisters,
    int spills,
    long localBytes,
    int scratchBytes,
    long codeBytes,
    int waves) {
  static List<Footprint> of(GpuObject object, ToIntFunction<String> spills) {
    return object.kernelNames().stream()
        .map(
            name -> {
              Resources used = object.resources(name);
              return new Footprint(
                  name,
                  used.scalarRegisters(),
                  used.vectorRegisters(),
                  spills.applyAsInt(name),
                  used.localBytes(),
                  used.scratchBytes(),
                  used.codeBytes(),
                  used.waves());
            })
        .toList();
  }

  /** llc marks a spill to memory with a comment, and uses {@code v_writelane} for the others. */
  static int spillsOfLlc(String assembly, String kernel) {
    return (int)
        assembly
            .lines()
            .dropWhile(line -> !line.startsWith(kernel + ":"))
            .takeWhile(line -> !line.startsWith(".Lfunc_end"))
            .filter(line -> line.endsWith("Folded Spill") || line.contains("v_writelane_b32"))
            .count();
  }
}
