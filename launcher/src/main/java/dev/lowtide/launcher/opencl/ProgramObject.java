package dev.lowtide.launcher.opencl;

import dev.lowtide.api.KernelInfo;
import dev.lowtide.api.Lowtide;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A program, and the state of its last build. */
final class ProgramObject extends Resource {
  private static final int SUCCESS = 0;
  private static final int NONE = -1;
  private static final int ERROR = -2;
  private static final int IN_PROGRESS = -3;

  private enum Query {
    REFERENCE_COUNT,
    CONTEXT,
    NUM_DEVICES,
    DEVICES,
    SOURCE,
    BINARY_SIZES,
    BINARIES,
    NUM_KERNELS,
    KERNEL_NAMES
  }

  private enum BuildQuery {
    STATUS,
    OPTIONS,
    LOG,
    BINARY_TYPE
  }

  private record State(int status, BuildOptions options, BuildResult result) {}

  final Context context;

  /** Null unless it was made from source. */
  final byte @Nullable [] source;

  /** Null unless it was made from a binary. */
  final @Nullable Binary loaded;

  private volatile State state;
  private int kernels;

  ProgramObject(Context context, byte @Nullable [] source, @Nullable Binary loaded) {
    super(context.platform, context);
    this.context = context;
    this.source = source;
    this.loaded = loaded;
    state = new State(NONE, BuildOptions.NONE, BuildResult.of(loaded));
  }

  static ProgramObject of(Call call) {
    return call.object("program", HandleType.PROGRAM);
  }

  @Nullable Binary binary() {
    return state.result.binary();
  }

  /** Does a build, a compilation or a link, on a thread whose stack is deep enough for it. */
  BuildResult make(BuildOptions options, Supplier<BuildResult> work) {
    synchronized (this) {
      Status.INVALID_OPERATION.unless(state.status != IN_PROGRESS, "program is being built");
      Status.INVALID_OPERATION.unless(kernels == 0, "program still has kernels");
      state = new State(IN_PROGRESS, options, BuildResult.of(null));
    }
    BuildResult result = BuildResult.of(null);
    try {
      result =
          CompletableFuture.supplyAsync(
                  work, task -> Lowtide.threadFactory().newThread(task).start())
              .join();
      return result;
    } catch (CompletionException e) {
      throw e.getCause() instanceof OutOfMemoryError
          ? Status.OUT_OF_HOST_MEMORY.because("the JVM is out of memory")
          : e;
    } finally {
      state = new State(result.binary() == null ? ERROR : SUCCESS, options, result);
    }
  }

  /** Other drivers take the binary of an executable as built, and programs count on that. */
  Executable executable() {
    Binary binary = loaded;
    if (state.status == NONE && binary != null && binary.type() == Binary.Type.EXECUTABLE) {
      make(BuildOptions.NONE, () -> BuildResult.link(platform, binary.sources()));
    }
    Executable executable = state.result.executable();
    if (executable == null) {
      throw Status.INVALID_PROGRAM_EXECUTABLE.because(
          "program has not been built to an executable");
    }
    return executable;
  }

  /** A program cannot be built again while it has kernels. */
  synchronized void countKernels(int more) {
    kernels += more;
  }

  static void info(Call call) {
    ProgramObject program = of(call);
    Query query = call.query(Query.class, 0x1160);
    if (query == Query.BINARIES) {
      long pointers = call.placeForAnswer(Long.BYTES);
      if (pointers != 0 && Host.word(pointers, 0) != 0) {
        byte[] bytes = program.binaryBytes();
        Status.INVALID_VALUE.unless(
            Host.isMapped(Host.word(pointers, 0), bytes.length),
            "param_value[0] does not point to room for the binary");
        Host.setBytes(Host.word(pointers, 0), bytes);
      }
      return;
    }
    call.answer(
        switch (query) {
          case REFERENCE_COUNT -> Answer.ints(program.referenceCount());
          case CONTEXT -> Answer.handle(program.context);
          case NUM_DEVICES -> Answer.ints(1);
          case DEVICES -> Answer.words(call.platform.gpu.handle());
          case SOURCE -> Answer.text(program.source == null ? new byte[0] : program.source);
          case BINARY_SIZES, BINARIES -> Answer.words(program.binaryBytes().length);
          case NUM_KERNELS -> Answer.words(program.executable().kernels.size());
          case KERNEL_NAMES ->
              Answer.text(
                  program.executable().kernels.stream()
                      .map(KernelInfo::name)
                      .collect(Collectors.joining(";")));
        });
  }

  private byte[] binaryBytes() {
    Binary binary = binary();
    return binary == null ? new byte[0] : binary.toBytes();
  }

  static void buildInfo(Call call) {
    State state = of(call).state;
    Gpu.require(call, "device");
    Binary binary = state.result.binary();
    call.answer(
        switch (call.query(BuildQuery.class, 0x1181)) {
          case STATUS -> Answer.ints(state.status);
          case OPTIONS -> Answer.text(state.options.text());
          case LOG -> Answer.text(state.result.log().get());
          case BINARY_TYPE -> Answer.ints(binary == null ? 0 : binary.type().number);
        });
  }
}
