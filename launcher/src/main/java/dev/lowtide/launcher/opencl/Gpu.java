package dev.lowtide.launcher.opencl;

import dev.lowtide.api.Target;
import java.util.List;

/** The one device, with the limits that calls are held to. */
record Gpu(Target target, long handle) {
  static final long TYPE = 1 << 2;

  /** clang promises the compiler no larger group. */
  static final int LARGEST_GROUP = 256;

  static final int LOCAL_BYTES = 32 << 10;

  /** That of the largest type, {@code long16}. */
  static final int ALIGNMENT = 128;

  static final int LONGEST_IMAGE_SIDE = 16384;

  /** For each side of a 3-D image, and for the length of an array. */
  static final int LONGEST_IMAGE_STACK = 2048;

  static final int LONGEST_BUFFER_IMAGE = 1 << 26;

  private static final long DEFAULT_TYPE = 1;
  private static final long KNOWN_TYPES = 0x1f;
  private static final long ALL_TYPES = 0xffffffffL;

  boolean isSi() {
    return target == Target.SI;
  }

  /** What the usual cards with these chips have. */
  long globalBytes() {
    return isSi() ? 3L << 30 : 1L << 30;
  }

  long largestAllocation() {
    return isSi() ? 1L << 30 : 1L << 28;
  }

  static void require(Call call, String name) {
    require(call, name, List.of(call.word(name)));
  }

  static void require(Call call, String name, List<Long> devices) {
    for (long device : devices) {
      Status.INVALID_DEVICE.unless(
          device == call.platform.gpu.handle, "{}: {} is not a device", name, Host.hex(device));
    }
  }

  /** Fails unless {@code device_type} includes the device. */
  static void requireType(Call call) {
    long type = call.word("device_type");
    Status.INVALID_DEVICE_TYPE.unless(
        type != 0 && ((type & ~KNOWN_TYPES) == 0 || (type & ALL_TYPES) == ALL_TYPES),
        "device_type is 0x{}, which is no type of device",
        Long.toHexString(type));
    Status.DEVICE_NOT_FOUND.unless(
        (type & (TYPE | DEFAULT_TYPE)) != 0, "device_type leaves out GPUs, and the device is one");
  }

  static void list(Call call) {
    Platform.require(call);
    Platform.listOne(
        call,
        "devices",
        "num_devices",
        () -> {
          requireType(call);
          return call.platform.gpu.handle;
        });
  }

  static void partition(Call call) {
    require(call, "in_device");
    throw Status.INVALID_VALUE.because("properties asks for a partition, and the device has none");
  }
}
