package dev.lowtide.launcher.opencl;

import dev.lowtide.api.DeviceBuffer;
import dev.lowtide.api.KernelFaultException;
import dev.lowtide.api.KernelInfo;
import dev.lowtide.api.Launcher;
import dev.lowtide.launcher.opencl.Kernel.Argument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The command that runs a kernel, after any check or capture that the settings ask for. */
final class Launch implements Command.Work {
  private final Kernel kernel;
  private final List<Argument> arguments;
  private final Range range;
  private final Findings findings;
  private final Inspector inspector;

  /** Each memory object among the arguments, and whether the kernel may write to it. */
  private final Map<Memory, Boolean> memories = new HashMap<>();

  private Launch(Kernel kernel, Range range) {
    this.kernel = kernel;
    this.range = range;
    arguments = kernel.arguments();
    findings = kernel.platform.findings;
    inspector = kernel.platform.inspector;
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Argument.Shared(Memory memory)) {
        memories.merge(memory, mayWrite(i, memory), Boolean::logicalOr);
      }
    }
  }

  static void enqueueRange(Call call) {
    enqueue(call, Command.Type.NDRANGE_KERNEL, kernel -> Range.of(call, kernel));
  }

  static void enqueueTask(Call call) {
    enqueue(call, Command.Type.TASK, Range::single);
  }

  private static void enqueue(Call call, Command.Type type, Function<Kernel, Range> range) {
    Queue queue = Queue.of(call);
    Kernel kernel = Kernel.of(call);
    queue.context.requireSame(kernel.program.context, "kernel");
    var launch = new Launch(kernel, range.apply(kernel));
    long localBytes = kernel.localBytes();
    Status.OUT_OF_RESOURCES.unless(
        localBytes <= Gpu.LOCAL_BYTES,
        "kernel {} needs {} bytes of local memory, and the device has {}",
        kernel.info.name(),
        localBytes,
        Gpu.LOCAL_BYTES);
    List<Resource> used = new ArrayList<>(launch.memories.keySet());
    used.add(queue.context);
    queue.enqueue(call, type, used, launch);
  }

  private boolean mayWrite(int index, Memory memory) {
    KernelInfo.Parameter parameter = kernel.info.parameters().get(index);
    return memory.flags.kernelWrites()
        && !parameter.qualifiers().contains("const")
        && !parameter.qualifiers().contains("read_only");
  }

  /** Compiles the kernel, if this is its first launch. */
  @Override
  public void prepare() {
    kernel.executable.launcher(kernel.info.name(), range);
  }

  @Override
  public void run() {
    Launcher launcher = kernel.executable.launcher(kernel.info.name(), range);
    Map<Memory, DeviceBuffer> lent = new HashMap<>();
    boolean isReported = false;
    try {
      memories.keySet().forEach(memory -> lent.put(memory, memory.lend()));
      if (inspector.isWanted()) {
        reportMaps();
        Map<Memory, DeviceBuffer> restricted = new HashMap<>();
        lent.forEach((memory, buffer) -> restricted.put(memory, memory.restricted(buffer)));
        isReported = inspector.examine(kernel, launcher, values(restricted));
      }
      launcher.run(values(lent)).warnings().forEach(findings::warn);
    } catch (KernelFaultException fault) {
      if (!isReported) {
        findings.fault(kernel, fault);
      }
      kernel.program.context.notifyOf(String.valueOf(fault.getMessage()));
      throw Status.OUT_OF_RESOURCES.because("the kernel is at fault");
    } finally {
      lent.forEach(this::takeBack);
    }
  }

  private @Nullable Object[] values(Map<Memory, DeviceBuffer> buffers) {
    @Nullable Object[] values = new Object[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          switch (arguments.get(i)) {
            case Argument.Plain plain -> plain.value();
            case Argument.Local local -> local.size();
            case Argument.Shared shared -> buffers.get(shared.memory());
          };
    }
    return values;
  }

  /** Which bytes the kernel wrote is not known, so all count as written. */
  private void takeBack(Memory memory, DeviceBuffer buffer) {
    boolean mayHaveChanged = memories.getOrDefault(memory, false);
    memory.takeBack(buffer, mayHaveChanged);
    if (mayHaveChanged) {
      memory.storage.noteWrite(memory.bytes.address(), memory.bytes.byteSize());
    }
  }

  private void reportMaps() {
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Argument.Shared(Memory memory)
          && memory.storage.isMappedAgainst(memory.bytes, mayWrite(i, memory))) {
        inspector.noteLaunchOnMap(kernel.describe(i));
      }
    }
  }
}
