package dev.lowtide.launcher.opencl;

import dev.lowtide.api.OpenClSource;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The calls that make, build, compile and link programs. Each has ended when it returns. */
final class Programs {
  /** What messages call a source. Those that may be linked with others are numbered. */
  private static final String NAME = "program.cl";

  private static final AtomicInteger UNITS = new AtomicInteger();

  private Programs() {}

  static long fromSource(Call call) {
    Context context = Context.of(call);
    List<Long> strings = call.list("count", "strings", Status.INVALID_VALUE);
    Status.INVALID_VALUE.unless(!strings.isEmpty(), "strings is NULL");
    long lengths = call.optional("lengths");
    var source = new ByteArrayOutputStream();
    for (int i = 0; i < strings.size(); i++) {
      long string = strings.get(i);
      long length = lengths == 0 ? 0 : Call.asSize(Host.word(lengths, i));
      Status.INVALID_VALUE.unless(
          string != 0 && Host.isMapped(string, Math.max(length, 1)),
          "strings[{}] is {}, where there is no such text",
          i,
          Host.hex(string));
      byte[] text = length == 0 ? Host.untilZero(string) : Host.bytes(string, length);
      // A length often includes the zero at the end.
      int end = text.length;
      while (end > 0 && text[end - 1] == 0) {
        end--;
      }
      source.write(text, 0, end);
    }
    return new ProgramObject(context, source.toByteArray(), null).publish();
  }

  static long fromBinary(Call call) {
    Context context = Context.of(call);
    int count = requireDevices(call);
    Status.INVALID_VALUE.unless(count > 0, "device_list is NULL");
    long lengths = call.pointer("lengths");
    long binaries = call.pointer("binaries");
    long statuses = call.optional("binary_status");
    List<Binary> read = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int code = 0;
      try {
        read.add(binaryAt(call, i, Host.word(binaries, i), Call.asSize(Host.word(lengths, i))));
      } catch (CallFailure e) {
        code = e.status.code;
        throw e;
      } finally {
        if (statuses != 0) {
          Host.setInteger(statuses, i, code);
        }
      }
    }
    return new ProgramObject(context, null, read.getFirst()).publish();
  }

  private static Binary binaryAt(Call call, int index, long address, long length) {
    Status.INVALID_VALUE.unless(length > 0, "lengths[{}] is 0", index);
    Status.INVALID_VALUE.unless(
        address != 0 && Host.isMapped(address, length),
        "binaries[{}] does not point to {} bytes of memory",
        index,
        length);
    return Binary.of(Host.bytes(address, length))
        .filter(binary -> binary.target() == call.platform.gpu.target())
        .orElseThrow(
            () ->
                Status.INVALID_BINARY.because(
                    "binaries[{}] is not from CL_PROGRAM_BINARIES of this device", index));
  }

  static long fromBuiltIns(Call call) {
    Context.of(call);
    Status.INVALID_VALUE.unless(requireDevices(call) > 0, "device_list is NULL");
    throw Status.INVALID_VALUE.because(
        "kernel_names asks for built-in kernels, and the device has none");
  }

  /** Checks {@code device_list}, and gives its length. */
  private static int requireDevices(Call call) {
    List<Long> devices = call.list("num_devices", "device_list", Status.INVALID_VALUE);
    Gpu.require(call, "device_list", devices);
    return devices.size();
  }

  static void build(Call call) {
    ProgramObject program = ProgramObject.of(call);
    requireDevices(call);
    long notifier = call.notifier();
    BuildOptions options = BuildOptions.forCompiler(call, Status.INVALID_BUILD_OPTIONS);
    Binary loaded = program.loaded;
    BuildResult result;
    if (loaded != null) {
      result = program.make(options, () -> BuildResult.link(call.platform, loaded.sources()));
    } else {
      var source = new OpenClSource(NAME, textOf(program, "program"), options.words());
      result =
          program.make(options, () -> BuildResult.compile(call.platform, source, Map.of(), true));
    }
    tell(call, notifier, program);
    result.requireSuccess(Status.BUILD_PROGRAM_FAILURE);
  }

  static void compile(Call call) {
    ProgramObject program = ProgramObject.of(call);
    requireDevices(call);
    long notifier = call.notifier();
    List<Long> programs = call.list("num_input_headers", "input_headers", Status.INVALID_VALUE);
    List<Long> names = call.list("num_input_headers", "header_include_names", Status.INVALID_VALUE);
    Map<String, String> headers = new HashMap<>();
    for (int i = 0; i < programs.size(); i++) {
      String name = "input_headers[" + i + "]";
      String text = textOf(HandleType.PROGRAM.find(call.platform, name, programs.get(i)), name);
      Status.INVALID_VALUE.unless(
          Call.isAddress(names.get(i)), "header_include_names[{}] is no string", i);
      headers.putIfAbsent(Host.string(names.get(i)), text);
    }
    BuildOptions options = BuildOptions.forCompiler(call, Status.INVALID_COMPILER_OPTIONS);
    var source =
        new OpenClSource(
            "unit" + UNITS.incrementAndGet() + ".cl", textOf(program, "program"), options.words());
    BuildResult result =
        program.make(options, () -> BuildResult.compile(call.platform, source, headers, false));
    tell(call, notifier, program);
    result.requireSuccess(Status.COMPILE_PROGRAM_FAILURE);
  }

  /** A link that fails still gives a program, which has the log. */
  static long link(Call call) {
    Context context = Context.of(call);
    requireDevices(call);
    long notifier = call.notifier();
    List<Long> inputs = call.list("num_input_programs", "input_programs", Status.INVALID_VALUE);
    Status.INVALID_VALUE.unless(!inputs.isEmpty(), "input_programs is NULL");
    BuildOptions options = BuildOptions.forLinker(call);
    List<OpenClSource> sources = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      String name = "input_programs[" + i + "]";
      Binary binary = HandleType.PROGRAM.find(call.platform, name, inputs.get(i)).binary();
      if (binary == null || binary.type() == Binary.Type.EXECUTABLE) {
        throw Status.INVALID_OPERATION.because(
            "{} is neither a compiled object nor a library", name);
      }
      sources.addAll(binary.sources());
    }
    var program = new ProgramObject(context, null, null);
    BuildResult result =
        program.make(
            options,
            () ->
                options.createsLibrary()
                    ? BuildResult.of(
                        new Binary(call.platform.gpu.target(), Binary.Type.LIBRARY, sources))
                    : BuildResult.link(call.platform, sources));
    long handle = program.publish();
    tell(call, notifier, program);
    try {
      result.requireSuccess(Status.LINK_PROGRAM_FAILURE);
    } catch (CallFailure e) {
      call.setInteger(ApiFunction.ERRCODE, call.platform.findings.failure("clLinkProgram", e).code);
    }
    return handle;
  }

  private static String textOf(ProgramObject program, String name) {
    byte[] source = program.source;
    if (source == null) {
      throw Status.INVALID_OPERATION.because("{} was not made from source", name);
    }
    return new String(source, StandardCharsets.UTF_8);
  }

  private static void tell(Call call, long notifier, ProgramObject program) {
    if (notifier != 0) {
      Host.invoke(notifier, program.handle(), call.word("user_data"), 0, 0);
    }
  }
}
