package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.base.Gpu;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.run.EmulatorExecutor;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kernels that do not fit the registers or a branch's reach still mean what their IR does. */
class LargeKernelsTest {
  @ParameterizedTest
  @CsvSource({
    "vectors, SI, buffer_store_dword v\\d+; off; s\\[0:3\\]; s\\d+",
    "vectors, R600, READ_SCRATCH",
    "tuples, SI, buffer_load_dword v\\d+; off; s\\[0:3\\]",
    "tuples, R600, MEM_SCRATCH WRITE_ACK T\\d+.XYZW",
    "scalars, SI, v_readlane_b32",
    "scalars, R600, VTX_READ",
    "masks, SI, v_writelane_b32",
    "masks, R600, READ_SCRATCH",
    "far branches, SI, s_branch",
    "far branches, R600, ALU_BREAK"
  })
  void runsAsItsIrDoes(String name, Gpu gpu, String sign) {
    IrModule module = Parser.parse(name, LargeKernels.all().get(name));
    MachineCode code = Compiler.of(gpu).compile(module, module.kernels());
    assertTrue(
        Pattern.compile(sign.replace(';', ',')).matcher(code.assembly().get()).find(),
        "the code has no " + sign);
    byte[] expected = run(new ReferenceInterpreter(module, "k", gpu));
    assertArrayEquals(
        expected, run(new EmulatorExecutor(name, GpuObject.load(code.object()), "k")));
  }

  private static byte[] run(KernelExecutor executor) {
    byte[] out = new byte[4 * 96];
    byte[] in = new byte[8192];
    new Random(1).nextBytes(in);
    Size3 size = new Size3(96, 1, 1);
    executor.run(
        new Grid(1, size, size, Size3.ZERO),
        List.of(new Argument.Buffer(out), new Argument.Buffer(in), new Argument.Buffer(in.clone())),
        new RunOptions(1, 10_000_000, false));
    return out;
  }
}
