package dev.lowtide.launcher.opencl;

import dev.lowtide.api.KernelInfo;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel, with the arguments that have been set. */
final class Kernel extends Resource {
  /** An argument, as it was when it was set. */
  sealed interface Argument {
    /** What a launcher takes as it is: bytes, a sampler's flags, or a null pointer. */
    record Plain(@Nullable Object value) implements Argument {}

    record Local(long size) implements Argument {}

    record Shared(Memory memory) implements Argument {}
  }

  final ProgramObject program;
  final Executable executable;
  final KernelInfo info;
  private final @Nullable Argument[] arguments;

  private Kernel(ProgramObject program, Executable executable, KernelInfo info) {
    super(program.platform, program);
    this.program = program;
    this.executable = executable;
    this.info = info;
    this.arguments = new Argument[info.parameters().size()];
    program.countKernels(1);
  }

  static Kernel of(Call call) {
    return call.object("kernel", HandleType.KERNEL);
  }

  static long create(Call call) {
    ProgramObject program = ProgramObject.of(call);
    Executable executable = program.executable();
    String name = call.string("kernel_name");
    for (KernelInfo info : executable.kernels) {
      if (info.name().equals(name)) {
        return new Kernel(program, executable, info).publish();
      }
    }
    throw Status.INVALID_KERNEL_NAME.because(
        "kernel_name is '{}', but the program has {}",
        name,
        executable.kernels.stream().map(KernelInfo::name).toList());
  }

  static void createAll(Call call) {
    ProgramObject program = ProgramObject.of(call);
    Executable executable = program.executable();
    int count = executable.kernels.size();
    long array = call.optional("kernels");
    Status.INVALID_VALUE.unless(
        array == 0 || call.count("num_kernels") >= count,
        "num_kernels is {}, but the program has {}",
        call.count("num_kernels"),
        count);
    call.setInteger("num_kernels_ret", count);
    for (int i = 0; array != 0 && i < count; i++) {
      Host.setWord(array, i, new Kernel(program, executable, executable.kernels.get(i)).publish());
    }
  }

  /** Reads the argument {@code arg_index}. */
  int index(Call call) {
    long index = call.count("arg_index");
    Status.INVALID_ARG_INDEX.unless(
        index < arguments.length,
        "arg_index is {}, but kernel {} has {} parameters",
        index,
        info.name(),
        arguments.length);
    return (int) index;
  }

  /** Names a parameter, as in {@code argument 2 (float* out) of kernel k}. */
  String describe(int index) {
    KernelInfo.Parameter parameter = info.parameters().get(index);
    return "argument "
        + index
        + " ("
        + parameter.type()
        + " "
        + parameter.name()
        + ") of kernel "
        + info.name();
  }

  static void setArgument(Call call) {
    Kernel kernel = of(call);
    int index = kernel.index(call);
    try {
      Argument argument = kernel.read(call, kernel.info.parameters().get(index));
      synchronized (kernel) {
        kernel.arguments[index] = argument;
      }
    } catch (CallFailure e) {
      throw e.status.because("{}: {}", kernel.describe(index), String.valueOf(e.getMessage()));
    }
  }

  private Argument read(Call call, KernelInfo.Parameter parameter) {
    long size = call.size("arg_size");
    long value = call.word("arg_value");
    KernelInfo.Kind kind = parameter.kind();
    if (kind == KernelInfo.Kind.LOCAL) {
      Status.INVALID_ARG_VALUE.unless(value == 0, "arg_value must be NULL for local memory");
      Status.INVALID_ARG_SIZE.unless(size > 0, "arg_size is 0");
      return new Argument.Local(size);
    }
    long wanted = kind == KernelInfo.Kind.VALUE ? parameter.bytes() : Long.BYTES;
    boolean mayBeNull = kind == KernelInfo.Kind.GLOBAL || kind == KernelInfo.Kind.CONSTANT;
    if (!Call.isAddress(value) && !(mayBeNull && value == 0)) {
      throw Status.INVALID_ARG_VALUE.because(
          "arg_value is {}, but must point to the value", Host.hex(value));
    }
    Status.INVALID_ARG_SIZE.unless(size == wanted, "arg_size is {}, but must be {}", size, wanted);
    return switch (kind) {
      case VALUE -> new Argument.Plain(MemorySegment.ofArray(Host.bytes(value, size)));
      case SAMPLER -> sampler(Host.word(value, 0));
      case IMAGE -> image(Host.word(value, 0), parameter);
      default ->
          value == 0 || Host.word(value, 0) == 0
              ? new Argument.Plain(null)
              : new Argument.Shared(memory(Host.word(value, 0), HandleType.BUFFER));
    };
  }

  private Argument sampler(long handle) {
    Sampler sampler = HandleType.SAMPLER.find(platform, "*arg_value", handle);
    Status.INVALID_SAMPLER.unless(
        sampler.context.equals(program.context), "*arg_value belongs to another context");
    return new Argument.Plain(new int[] {sampler.flags()});
  }

  private <T extends Memory> T memory(long handle, HandleType<T> type) {
    T memory = type.find(platform, "*arg_value", handle);
    Status.INVALID_MEM_OBJECT.unless(
        memory.context.equals(program.context), "*arg_value belongs to another context");
    return memory;
  }

  private Argument image(long handle, KernelInfo.Parameter parameter) {
    Image image = memory(handle, HandleType.IMAGE);
    String type = image.description.kind().typeName();
    Status.INVALID_MEM_OBJECT.unless(type.equals(parameter.type()), "*arg_value is an {}", type);
    boolean writes = parameter.qualifiers().contains("write_only");
    Status.INVALID_ARG_VALUE.unless(
        writes ? image.flags.kernelWrites() : image.flags.kernelReads(),
        "*arg_value was made with {}",
        writes ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY");
    return new Argument.Shared(image);
  }

  /** The arguments for a launch. Setting one does not keep its memory object alive. */
  synchronized List<Argument> arguments() {
    List<Argument> all = new ArrayList<>();
    for (Argument argument : arguments) {
      if (argument == null) {
        throw Status.INVALID_KERNEL_ARGS.because("{} has not been set", describe(all.size()));
      } else if (argument instanceof Argument.Shared(Memory memory) && !memory.isAlive()) {
        throw Status.INVALID_MEM_OBJECT.because("{} has been released", describe(all.size()));
      }
      all.add(argument);
    }
    return all;
  }

  /** The local memory of a work-group, with the arguments that are set now. */
  synchronized long localBytes() {
    long bytes = info.localBytes();
    for (Argument argument : arguments) {
      if (argument instanceof Argument.Local(long size)) {
        long alignment = Math.clamp(Long.highestOneBit(size), Integer.BYTES, Gpu.ALIGNMENT);
        bytes = Call.asSize(Math.ceilDiv(bytes, alignment) * alignment + size);
      }
    }
    return bytes;
  }

  @Override
  void destroy() {
    program.countKernels(-1);
  }
}
