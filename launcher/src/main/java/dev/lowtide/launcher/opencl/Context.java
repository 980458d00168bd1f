package dev.lowtide.launcher.opencl;

import java.lang.foreign.Arena;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** A context, which always has the one device. */
final class Context extends Resource {
  private static final long PLATFORM = 0x1084;
  private static final long INTEROP_USER_SYNC = 0x1085;

  private enum Query {
    REFERENCE_COUNT,
    DEVICES,
    PROPERTIES,
    NUM_DEVICES
  }

  private final long[] properties;
  private final long notifier;
  private final long userData;

  private Context(Call call) {
    super(call.platform);
    properties = properties(call);
    notifier = call.notifier();
    userData = call.word("user_data");
  }

  static long create(Call call) {
    var context = new Context(call);
    List<Long> devices = call.list("num_devices", "devices", Status.INVALID_VALUE);
    Status.INVALID_VALUE.unless(!devices.isEmpty(), "devices is NULL");
    Gpu.require(call, "devices", devices);
    return context.publish();
  }

  static long fromType(Call call) {
    var context = new Context(call);
    Gpu.requireType(call);
    return context.publish();
  }

  /** The list as the client gave it, with its last zero. */
  private static long[] properties(Call call) {
    long list = call.optional("properties");
    if (list == 0) {
      return new long[0];
    }
    Set<Long> seen = new HashSet<>();
    int length = 0;
    for (; Host.word(list, length) != 0; length += 2) {
      long name = Host.word(list, length);
      long value = Host.word(list, length + 1);
      Status.INVALID_PROPERTY.unless(
          name == PLATFORM || name == INTEROP_USER_SYNC,
          "properties has {}, which is no property that the platform has",
          Host.hex(name));
      Status.INVALID_PROPERTY.unless(seen.add(name), "properties has {} twice", Host.hex(name));
      Status.INVALID_PLATFORM.unless(
          name != PLATFORM || value == call.platform.handle,
          "properties names {}, which is not a platform",
          Host.hex(value));
      Status.INVALID_PROPERTY.unless(
          name != INTEROP_USER_SYNC || value == 0 || value == 1,
          "properties has a CL_CONTEXT_INTEROP_USER_SYNC that is neither true nor false");
    }
    return LongStream.rangeClosed(0, length).map(index -> Host.word(list, index)).toArray();
  }

  static Context of(Call call) {
    return call.object("context", HandleType.CONTEXT);
  }

  static void info(Call call) {
    Context context = of(call);
    call.answer(
        switch (call.query(Query.class, 0x1080)) {
          case REFERENCE_COUNT -> Answer.ints(context.referenceCount());
          case DEVICES -> Answer.words(call.platform.gpu.handle());
          case PROPERTIES -> Answer.words(context.properties);
          case NUM_DEVICES -> Answer.ints(1);
        });
  }

  /** Fails unless the argument {@code name}, which belongs to {@code other}, belongs here. */
  void requireSame(Context other, String name) {
    Status.INVALID_CONTEXT.unless(equals(other), "{} belongs to another context", name);
  }

  /** Tells the client of an error in a command, if it has asked for that. */
  void notifyOf(String error) {
    if (notifier != 0) {
      platform.callbacks.post(
          () -> {
            try (Arena arena = Arena.ofConfined()) {
              Host.invoke(notifier, arena.allocateFrom(error).address(), 0, 0, userData);
            }
          });
    }
  }
}
