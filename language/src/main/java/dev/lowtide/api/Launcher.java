package dev.lowtide.api;

import dev.lowtide.base.InputException;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import dev.lowtide.run.Once;
import dev.lowtide.run.device.Call;
import dev.lowtide.run.device.Refusal;
import dev.lowtide.run.device.Signature;
import dev.lowtide.run.device.SpareArrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled kernel and a grid, to run on the caller's own values. See {@link Program#launcher}.
 * Setting a size returns a changed copy, and threads may share a launcher.
 *
 * <table>
 *   <caption>Arguments</caption>
 *   <tr><th>Parameter<th>Takes
 *   <tr><td>Integer<td>A boolean, or an integer that fits as signed or unsigned
 *   <tr><td>Float<td>Any number, which is rounded
 *   <tr><td>Vector<td>An array or a list with a number for each lane
 *   <tr><td>Struct<td>Memory of exactly its size
 *   <tr><td>Any of those<td>A {@code MemorySegment} of exactly its size
 *   <tr><td>Pointer to local memory<td>Its size in bytes
 *   <tr><td>Other pointer<td>Null, a {@link DeviceBuffer}, or memory
 * </table>
 *
 * <p>Memory is an array of primitives, a buffer of NIO from 0 to its limit, or a {@code
 * MemorySegment}. The kernel works on a copy of it, which is written back once it has ended well.
 */
public final class Launcher {
  /** What the copies of a launcher share. */
  private record Compiled(
      Build build,
      IrFunction kernel,
      Signature signature,
      KernelExecutor executor,
      Options options,
      SpareArrays spare,
      Once<Checker> checker) {}

  private final Compiled compiled;
  private final List<Integer> global;
  private final List<Integer> local;
  private final List<Integer> offset;

  Launcher(Build build, IrFunction kernel, KernelExecutor executor, Options options) {
    this(
        new Compiled(
            build,
            kernel,
            new Signature(kernel, build.gpu()),
            executor,
            options,
            new SpareArrays(),
            new Once<>(() -> new Examiner(build, options, _ -> {}).checker(kernel.name()))),
        List.of(1),
        List.of(),
        List.of());
  }

  private Launcher(
      Compiled compiled, List<Integer> global, List<Integer> local, List<Integer> offset) {
    this.compiled = compiled;
    this.global = global;
    this.local = local;
    this.offset = offset;
  }

  /** Sets the work-items in each of one to three dimensions. The default is one work-item. */
  public Launcher global(int... sizes) {
    return new Launcher(compiled, listOf(sizes), local, offset);
  }

  /**
   * Sets the size of a work-group. The default is the kernel's required size, or else the largest
   * divisor up to 256 work-items.
   */
  public Launcher local(int... sizes) {
    return new Launcher(compiled, global, listOf(sizes), offset);
  }

  /** Sets the global id of the first work-item. */
  public Launcher offset(int... ids) {
    return new Launcher(compiled, global, local, listOf(ids));
  }

  private static List<Integer> listOf(int[] sizes) {
    if (sizes.length < 1 || sizes.length > 3 || IntStream.of(sizes).anyMatch(size -> size < 0)) {
      throw new IllegalArgumentException("a grid takes one to three numbers, none negative");
    }
    return IntStream.of(sizes).boxed().toList();
  }

  /**
   * Runs the kernel. The result lists no buffers, since they are the caller's. It warns of a {@code
   * ByteBuffer} in Java's default order, whose bytes go as they are.
   *
   * @throws BadInputException if the grid or an argument does not fit the kernel
   * @throws KernelFaultException if the kernel is at fault
   */
  public RunResult run(@Nullable Object... arguments) {
    return calling(
        arguments,
        call -> {
          RunStatistics statistics = call.run(grid(), this::execute);
          List<String> warnings =
              call.warnings().isEmpty()
                  ? statistics.warnings()
                  : Stream.concat(call.warnings().stream(), statistics.warnings().stream())
                      .toList();
          return new RunResult(
              statistics.seconds(), statistics.instructions(), List.of(), warnings);
        });
  }

  private RunStatistics execute(Launch launch) {
    BoundLaunch bound = compiled.build().bind(launch);
    Options options = compiled.options();
    return bound.run(compiled.executor(), bound.newArguments(), options.forRun(), options.output);
  }

  /**
   * Returns a launch that starts from a copy of what the arguments hold now, for {@link
   * Program#check}, {@link Program#reduce} and {@link Program#explain}. Nothing is run.
   *
   * @throws BadInputException if an argument does not fit the kernel, or two are the same array
   */
  public KernelLaunch capture(@Nullable Object... arguments) {
    return calling(
        arguments,
        call -> {
          call.warnings().forEach(DeviceBuffer::warn);
          return new KernelLaunch(call.capture(grid()));
        });
  }

  /**
   * Checks the launch that {@link #capture} would return, and changes no argument. The kernel is
   * compiled once for all such checks, and what it prints is dropped.
   */
  public CheckResult check(@Nullable Object... arguments) {
    return calling(
        arguments,
        call -> {
          Launch launch = call.capture(grid());
          Checker checker = compiled.checker().get();
          Finding finding;
          synchronized (checker) {
            finding = checker.check(launch);
          }
          Build build = compiled.build();
          return CheckResult.of(
              launch.name(),
              Target.of(build.gpu()),
              finding,
              build.atSourceLines(finding.message()));
        });
  }

  private GridSpec grid() {
    if (Math.max(local.size(), offset.size()) > global.size()) {
      throw new Refusal("the local size or the offset has more dimensions than the global size");
    }
    return GridSpec.of(global, local, offset);
  }

  private <T> T calling(@Nullable Object[] arguments, Function<Call, T> job) {
    return BadInputException.translating(
        () -> compiled.build().withSourceLines(() -> refusing(JavaValues.listOf(arguments), job)));
  }

  private <T> T refusing(List<Object> arguments, Function<Call, T> job) {
    try {
      return job.apply(compiled.signature().read(arguments, JavaValues.INSTANCE, compiled.spare()));
    } catch (Refusal e) {
      IrFunction kernel = compiled.kernel();
      throw new InputException(
          kernel.location(), "kernel " + kernel.name() + ": " + e.getMessage());
    }
  }
}
