package dev.lowtide.launcher.opencl;

import static dev.lowtide.launcher.opencl.Answer.ints;
import static dev.lowtide.launcher.opencl.Answer.text;
import static dev.lowtide.launcher.opencl.Answer.truth;
import static dev.lowtide.launcher.opencl.Answer.words;

import dev.lowtide.api.Lowtide;

/** What the device says of itself. */
final class GpuInfo {
  private static final String EXTENSIONS =
      "cl_khr_icd cl_khr_byte_addressable_store"
          + " cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics"
          + " cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics";
  private static final String SI_EXTENSIONS =
      " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"
          + " cl_khr_fp16 cl_khr_fp64 cl_khr_3d_image_writes";

  private static final int AMD = 0x1002;

  private static final long DENORMALS = 1;
  private static final long INFINITIES_AND_NEAREST = 2 | 4;
  private static final long DIRECTED_ROUNDING = 8 | 16;
  private static final long FUSED_MULTIPLY_ADD = 32;

  /** In the order of their numbers. */
  private enum Query {
    TYPE,
    VENDOR_ID,
    MAX_COMPUTE_UNITS,
    MAX_WORK_ITEM_DIMENSIONS,
    MAX_WORK_GROUP_SIZE,
    MAX_WORK_ITEM_SIZES,
    PREFERRED_CHARS,
    PREFERRED_SHORTS,
    PREFERRED_INTS,
    PREFERRED_LONGS,
    PREFERRED_FLOATS,
    PREFERRED_DOUBLES,
    MAX_CLOCK_FREQUENCY,
    ADDRESS_BITS,
    MAX_READ_IMAGE_ARGS,
    MAX_WRITE_IMAGE_ARGS,
    MAX_MEM_ALLOC_SIZE,
    IMAGE2D_MAX_WIDTH,
    IMAGE2D_MAX_HEIGHT,
    IMAGE3D_MAX_WIDTH,
    IMAGE3D_MAX_HEIGHT,
    IMAGE3D_MAX_DEPTH,
    IMAGE_SUPPORT,
    MAX_PARAMETER_SIZE,
    MAX_SAMPLERS,
    MEM_BASE_ADDR_ALIGN,
    MIN_DATA_TYPE_ALIGN_SIZE,
    SINGLE_FP_CONFIG,
    GLOBAL_MEM_CACHE_TYPE,
    GLOBAL_MEM_CACHELINE_SIZE,
    GLOBAL_MEM_CACHE_SIZE,
    GLOBAL_MEM_SIZE,
    MAX_CONSTANT_BUFFER_SIZE,
    MAX_CONSTANT_ARGS,
    LOCAL_MEM_TYPE,
    LOCAL_MEM_SIZE,
    ERROR_CORRECTION_SUPPORT,
    PROFILING_TIMER_RESOLUTION,
    ENDIAN_LITTLE,
    AVAILABLE,
    COMPILER_AVAILABLE,
    EXECUTION_CAPABILITIES,
    QUEUE_PROPERTIES,
    NAME,
    VENDOR,
    DRIVER_VERSION,
    PROFILE,
    VERSION,
    EXTENSIONS,
    PLATFORM,
    DOUBLE_FP_CONFIG,
    HALF_FP_CONFIG,
    PREFERRED_HALVES,
    HOST_UNIFIED_MEMORY,
    NATIVE_CHARS,
    NATIVE_SHORTS,
    NATIVE_INTS,
    NATIVE_LONGS,
    NATIVE_FLOATS,
    NATIVE_DOUBLES,
    NATIVE_HALVES,
    OPENCL_C_VERSION,
    LINKER_AVAILABLE,
    BUILT_IN_KERNELS,
    IMAGE_MAX_BUFFER_SIZE,
    IMAGE_MAX_ARRAY_SIZE,
    PARENT_DEVICE,
    PARTITION_MAX_SUB_DEVICES,
    PARTITION_PROPERTIES,
    PARTITION_AFFINITY_DOMAIN,
    PARTITION_TYPE,
    REFERENCE_COUNT,
    PREFERRED_INTEROP_USER_SYNC,
    PRINTF_BUFFER_SIZE
  }

  private GpuInfo() {}

  static void info(Call call) {
    Gpu.require(call, "device");
    call.answer(value(call.query(Query.class, 0x1000), call.platform));
  }

  private static byte[] value(Query query, Platform platform) {
    Gpu gpu = platform.gpu;
    long wide = DENORMALS | INFINITIES_AND_NEAREST | FUSED_MULTIPLY_ADD;
    return switch (query) {
      case TYPE -> words(Gpu.TYPE);
      case NAME -> text("Lowtide " + gpu.target().chip());
      case VENDOR -> text(Platform.VENDOR);
      case VENDOR_ID -> ints(AMD);
      case DRIVER_VERSION -> text(Lowtide.version());
      case PROFILE -> text(Platform.PROFILE);
      case VERSION -> text(Platform.version());
      case OPENCL_C_VERSION -> text("OpenCL C 1.2 Lowtide");
      case EXTENSIONS -> text(EXTENSIONS + (gpu.isSi() ? SI_EXTENSIONS : ""));
      case BUILT_IN_KERNELS -> text("");
      case PLATFORM -> words(platform.handle);
      // Programs size their grids by this, and so many work-groups do run at once.
      case MAX_COMPUTE_UNITS -> ints(Runtime.getRuntime().availableProcessors());
      case MAX_CLOCK_FREQUENCY -> ints(gpu.isSi() ? 925 : 850);
      case MAX_WORK_ITEM_DIMENSIONS -> ints(3);
      case MAX_WORK_GROUP_SIZE -> words(Gpu.LARGEST_GROUP);
      case MAX_WORK_ITEM_SIZES -> words(Gpu.LARGEST_GROUP, Gpu.LARGEST_GROUP, Gpu.LARGEST_GROUP);
      case PREFERRED_CHARS,
          PREFERRED_SHORTS,
          PREFERRED_INTS,
          PREFERRED_LONGS,
          PREFERRED_FLOATS,
          NATIVE_CHARS,
          NATIVE_SHORTS,
          NATIVE_INTS,
          NATIVE_LONGS,
          NATIVE_FLOATS ->
          ints(gpu.isSi() ? 1 : 4);
      case PREFERRED_DOUBLES, PREFERRED_HALVES, NATIVE_DOUBLES, NATIVE_HALVES ->
          ints(gpu.isSi() ? 1 : 0);
      case SINGLE_FP_CONFIG ->
          words(INFINITIES_AND_NEAREST | (gpu.isSi() ? FUSED_MULTIPLY_ADD : 0));
      case DOUBLE_FP_CONFIG -> words(gpu.isSi() ? wide | DIRECTED_ROUNDING : 0);
      case HALF_FP_CONFIG -> words(gpu.isSi() ? DENORMALS | INFINITIES_AND_NEAREST : 0);
      case ADDRESS_BITS -> ints(gpu.isSi() ? 64 : 32);
      case GLOBAL_MEM_SIZE -> words(gpu.globalBytes());
      // Constant arguments are buffers like any other.
      case MAX_MEM_ALLOC_SIZE, MAX_CONSTANT_BUFFER_SIZE -> words(gpu.largestAllocation());
      case MAX_CONSTANT_ARGS, MAX_WRITE_IMAGE_ARGS -> ints(8);
      case MAX_READ_IMAGE_ARGS -> ints(128);
      case MAX_SAMPLERS -> ints(16);
      case MAX_PARAMETER_SIZE -> words(1024);
      case MEM_BASE_ADDR_ALIGN -> ints(Gpu.ALIGNMENT * Byte.SIZE);
      case MIN_DATA_TYPE_ALIGN_SIZE -> ints(Gpu.ALIGNMENT);
      case LOCAL_MEM_SIZE -> words(Gpu.LOCAL_BYTES);
      case PRINTF_BUFFER_SIZE -> words(64 << 20);
      case IMAGE2D_MAX_WIDTH, IMAGE2D_MAX_HEIGHT -> words(Gpu.LONGEST_IMAGE_SIDE);
      case IMAGE3D_MAX_WIDTH, IMAGE3D_MAX_HEIGHT, IMAGE3D_MAX_DEPTH, IMAGE_MAX_ARRAY_SIZE ->
          words(Gpu.LONGEST_IMAGE_STACK);
      case IMAGE_MAX_BUFFER_SIZE -> words(Gpu.LONGEST_BUFFER_IMAGE);
      case QUEUE_PROPERTIES -> words(Queue.OUT_OF_ORDER | Queue.PROFILING);
      // The 1 stands for memory of its own, one reference, one nanosecond, and kernels of OpenCL C.
      case LOCAL_MEM_TYPE, REFERENCE_COUNT -> ints(1);
      case PROFILING_TIMER_RESOLUTION, EXECUTION_CAPABILITIES -> words(1);
      case IMAGE_SUPPORT,
          ENDIAN_LITTLE,
          AVAILABLE,
          COMPILER_AVAILABLE,
          LINKER_AVAILABLE,
          HOST_UNIFIED_MEMORY,
          PREFERRED_INTEROP_USER_SYNC ->
          truth(true);
      case ERROR_CORRECTION_SUPPORT -> truth(false);
      case GLOBAL_MEM_CACHE_TYPE, PARTITION_MAX_SUB_DEVICES -> ints(0);
      case GLOBAL_MEM_CACHELINE_SIZE -> ints(64);
      case GLOBAL_MEM_CACHE_SIZE,
          PARENT_DEVICE,
          PARTITION_PROPERTIES,
          PARTITION_AFFINITY_DOMAIN,
          PARTITION_TYPE ->
          words(0);
    };
  }
}
