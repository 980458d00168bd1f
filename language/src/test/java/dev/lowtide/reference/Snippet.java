package dev.lowtide.reference;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * A kernel around a few lines of IR, which see the buffer {@code %out} and the local id {@code
 * %id}.
 */
record Snippet(ReferenceInterpreter interpreter, Grid grid) {
  static final RunOptions STRICT = new RunOptions(2, 1_000_000, false);
  static final int BUFFER_SIZE = 64;

  /** Semicolons in {@code body} end lines, and {@code @@} stands for the pointer {@code %out}. */
  static Snippet of(String body, String definitions, Gpu gpu, int groups, int groupSize) {
    String text =
        "define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 {\n"
            + "%id = call i32 @llvm.amdgcn.workitem.id.x()\n"
            + body.replace(';', '\n').replace("@@", "ptr addrspace(1) %out")
            + "\nret void\n}\n"
            + definitions;
    Grid grid =
        new Grid(1, new Size3(groups * groupSize, 1, 1), new Size3(groupSize, 1, 1), Size3.ZERO);
    return new Snippet(new ReferenceInterpreter(Parser.parse("k.ll", text), "k", gpu), grid);
  }

  static Snippet of(String body) {
    return of(body, "", Gpu.SI, 1, 1);
  }

  /** A buffer that starts with the given words. */
  static List<Argument> words(int... words) {
    byte[] bytes = new byte[BUFFER_SIZE];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(words);
    return List.of(new Argument.Buffer(bytes));
  }

  /** Runs on a buffer of zeros, and gives its first {@code count} words. */
  int[] run(int count) {
    List<Argument> arguments = words();
    interpreter.run(grid, arguments, STRICT);
    int[] words = new int[count];
    byte[] bytes = ((Argument.Buffer) arguments.getFirst()).bytes();
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
    return words;
  }

  KernelFault fault() {
    return assertThrows(KernelFault.class, () -> run(0));
  }

  ReferenceResult observe() {
    return interpreter.observe(grid, words(), STRICT);
  }
}
