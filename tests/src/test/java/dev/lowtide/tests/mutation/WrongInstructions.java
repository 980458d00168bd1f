package dev.lowtide.tests.mutation;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.run.Build;
import dev.lowtide.run.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Objects with one bit of one instruction flipped. A script hands each out in place of llc. */
final class WrongInstructions {
  private static final int EXECUTABLE = 4;

  private final Gpu gpu;
  private final MachineCode code;
  private final String assembly;
  private final List<MachineCode.Placed> instructions;
  private final Map<Integer, Integer> lines = new HashMap<>();

  WrongInstructions(Build build, String kernel) {
    gpu = build.gpu();
    Graph graph = build.lower(kernel, RewriteLog.unlimited(), _ -> {});
    graph.blocks().stream()
        .flatMap(block -> block.nodes().stream())
        .forEach(node -> lines.put(node.id(), node.origin().location().line()));
    code = build.compile(graph);
    assembly = code.assembly().get();
    instructions =
        code.origins().get().stream().filter(placed -> lines.containsKey(placed.node())).toList();
  }

  Mutant next(Random random, Path folder) throws IOException {
    MachineCode.Placed instruction = instructions.get(random.nextInt(instructions.size()));
    int bit = random.nextInt(gpu == Gpu.SI ? Integer.SIZE : Long.SIZE);
    byte[] object = code.object().clone();
    object[startOfCode(object) + instruction.address() + bit / 8] ^= (byte) (1 << (bit % 8));
    Path script =
        Files.createTempFile(
            folder,
            "llc",
            "",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Files.writeString(script, "#!/bin/sh\nexec cat \"$0.o\"\n");
    Files.write(Path.of(script + ".o"), object);
    int start = instruction.textOffset();
    String text = assembly.substring(start, assembly.indexOf('\n', start)).strip();
    return new Mutant(
        "instruction",
        "bit " + bit + " of " + text,
        lines.get(instruction.node()),
        new Settings(script.toString(), List.of(), Settings.DEFAULT.ours()));
  }

  /** The offset of the executable section, at whose start the object's one kernel is. */
  private static int startOfCode(byte[] object) {
    ByteBuffer elf = ByteBuffer.wrap(object).order(ByteOrder.LITTLE_ENDIAN);
    boolean isWide = object[4] == 2;
    int header = elf.getInt(isWide ? 0x28 : 0x20);
    while ((elf.getInt(header + 8) & EXECUTABLE) == 0) {
      header += isWide ? 64 : 40;
    }
    return elf.getInt(header + (isWide ? 24 : 16));
  }
}
