package dev.lowtide.launcher.opencl;

/** A sampler. */
final class Sampler extends Resource {
  private static final int ADDRESS_NONE = 0x1130;
  private static final int ADDRESS_MIRRORED_REPEAT = 0x1134;
  private static final int FILTER_NEAREST = 0x1140;
  private static final int FILTER_LINEAR = 0x1141;

  private enum Query {
    REFERENCE_COUNT,
    CONTEXT,
    NORMALIZED_COORDS,
    ADDRESSING_MODE,
    FILTER_MODE
  }

  final Context context;
  private final boolean isNormalized;
  private final int addressing;
  private final int filter;

  private Sampler(Context context, Call call) {
    super(context.platform, context);
    this.context = context;
    isNormalized = call.integer("normalized_coords") != 0;
    addressing = call.integer("addressing_mode");
    filter = call.integer("filter_mode");
  }

  static long create(Call call) {
    var sampler = new Sampler(Context.of(call), call);
    Status.INVALID_VALUE.unless(
        sampler.addressing >= ADDRESS_NONE && sampler.addressing <= ADDRESS_MIRRORED_REPEAT,
        "addressing_mode is no addressing mode");
    Status.INVALID_VALUE.unless(
        sampler.filter == FILTER_NEAREST || sampler.filter == FILTER_LINEAR,
        "filter_mode is no filter mode");
    return sampler.publish();
  }

  static void info(Call call) {
    Sampler sampler = call.object("sampler", HandleType.SAMPLER);
    call.answer(
        switch (call.query(Query.class, 0x1150)) {
          case REFERENCE_COUNT -> Answer.ints(sampler.referenceCount());
          case CONTEXT -> Answer.handle(sampler.context);
          case NORMALIZED_COORDS -> Answer.truth(sampler.isNormalized);
          case ADDRESSING_MODE -> Answer.ints(sampler.addressing);
          case FILTER_MODE -> Answer.ints(sampler.filter);
        });
  }

  /** The {@code CLK_} flags with which OpenCL C would declare it. */
  int flags() {
    return (isNormalized ? 1 : 0)
        | ((addressing - ADDRESS_NONE) << 1)
        | (filter == FILTER_LINEAR ? 0x20 : 0x10);
  }
}
