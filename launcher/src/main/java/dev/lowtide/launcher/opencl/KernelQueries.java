package dev.lowtide.launcher.opencl;

import dev.lowtide.api.KernelInfo;
import java.util.List;
import java.util.Set;

/** What a kernel says of itself and of its parameters. */
final class KernelQueries {
  private static final int WAVE = 64;

  private enum Query {
    FUNCTION_NAME,
    NUM_ARGS,
    REFERENCE_COUNT,
    CONTEXT,
    PROGRAM,
    ATTRIBUTES
  }

  private enum GroupQuery {
    WORK_GROUP_SIZE,
    COMPILE_WORK_GROUP_SIZE,
    LOCAL_MEM_SIZE,
    PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
    PRIVATE_MEM_SIZE
  }

  private enum ArgumentQuery {
    ADDRESS_QUALIFIER,
    ACCESS_QUALIFIER,
    TYPE_NAME,
    TYPE_QUALIFIER,
    NAME
  }

  private KernelQueries() {}

  static void info(Call call) {
    Kernel kernel = Kernel.of(call);
    call.answer(
        switch (call.query(Query.class, 0x1190)) {
          case FUNCTION_NAME -> Answer.text(kernel.info.name());
          case NUM_ARGS -> Answer.ints(kernel.info.parameters().size());
          case REFERENCE_COUNT -> Answer.ints(kernel.referenceCount());
          case CONTEXT -> Answer.handle(kernel.program.context);
          case PROGRAM -> Answer.handle(kernel.program);
          case ATTRIBUTES -> Answer.text(String.join(" ", kernel.info.attributes()));
        });
  }

  static void groupInfo(Call call) {
    Kernel kernel = Kernel.of(call);
    if (call.word("device") != 0) {
      Gpu.require(call, "device");
    }
    List<Integer> required = kernel.info.requiredGroupSize();
    call.answer(
        switch (call.query(GroupQuery.class, 0x11B0)) {
          case WORK_GROUP_SIZE -> Answer.words(Gpu.LARGEST_GROUP);
          case COMPILE_WORK_GROUP_SIZE ->
              Answer.words(
                  required.isEmpty()
                      ? new long[3]
                      : required.stream().mapToLong(size -> size).toArray());
          case LOCAL_MEM_SIZE -> Answer.words(kernel.localBytes());
          case PREFERRED_WORK_GROUP_SIZE_MULTIPLE -> Answer.words(WAVE);
          case PRIVATE_MEM_SIZE -> Answer.words(kernel.info.privateBytes());
        });
  }

  static void argumentInfo(Call call) {
    Kernel kernel = Kernel.of(call);
    KernelInfo.Parameter parameter = kernel.info.parameters().get(kernel.index(call));
    Status.KERNEL_ARG_INFO_NOT_AVAILABLE.unless(
        kernel.executable.sources.stream()
            .anyMatch(source -> source.options().contains(BuildOptions.ARGUMENT_INFO)),
        "kernel was not built with {}",
        BuildOptions.ARGUMENT_INFO);
    Set<String> qualifiers = parameter.qualifiers();
    call.answer(
        switch (call.query(ArgumentQuery.class, 0x1196)) {
          case ADDRESS_QUALIFIER ->
              Answer.ints(
                  switch (parameter.kind()) {
                    case GLOBAL, IMAGE -> 0x119B;
                    case LOCAL -> 0x119C;
                    case CONSTANT -> 0x119D;
                    case VALUE, SAMPLER -> 0x119E;
                  });
          case ACCESS_QUALIFIER ->
              Answer.ints(
                  qualifiers.contains("read_only")
                      ? 0x11A0
                      : qualifiers.contains("write_only") ? 0x11A1 : 0x11A3);
          case TYPE_NAME -> Answer.text(parameter.type());
          case TYPE_QUALIFIER ->
              Answer.words(
                  (qualifiers.contains("const") ? 1 : 0)
                      | (qualifiers.contains("restrict") ? 2 : 0)
                      | (qualifiers.contains("volatile") ? 4 : 0));
          case NAME -> Answer.text(parameter.name());
        });
  }
}
