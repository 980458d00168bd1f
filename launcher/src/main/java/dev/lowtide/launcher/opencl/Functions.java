package dev.lowtide.launcher.opencl;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * The dispatch table of {@code cl_khr_icd}: each function's slot, name, parameters and code. The
 * other slots belong to extensions and later versions, and give an error.
 */
final class Functions {
  private static final int SLOTS = 149;
  private static final String INFO =
      " param_name param_value_size param_value param_value_size_ret";
  private static final String EVENTS = " num_events_in_wait_list event_wait_list event";
  private static final String NOTIFY = " pfn_notify user_data";
  private static final String DEVICES = " num_devices device_list";
  private static final String HOST_RECT =
      " buffer_origin host_origin region buffer_row_pitch buffer_slice_pitch host_row_pitch host_slice_pitch ptr";

  private final ApiFunction[] table = new ApiFunction[SLOTS];

  private Functions() {}

  static List<ApiFunction> bySlot() {
    var functions = new Functions();
    Arrays.fill(
        functions.table,
        new ApiFunction("a function outside OpenCL 1.2", List.of(), true, Functions::refuse));
    functions.addPlatform();
    functions.addMemory();
    functions.addTransfers();
    functions.addPrograms();
    functions.addQueues();
    functions.addRefused();
    return List.of(functions.table);
  }

  private void addPlatform() {
    add(0, "clGetPlatformIDs num_entries platforms num_platforms", Platform::list);
    add(1, "clGetPlatformInfo platform" + INFO, Platform::info);
    add(2, "clGetDeviceIDs platform device_type num_entries devices num_devices", Gpu::list);
    add(3, "clGetDeviceInfo device" + INFO, GpuInfo::info);
    add(93, "clCreateSubDevices in_device", Gpu::partition);
    add(94, "clRetainDevice device", call -> Gpu.require(call, "device"));
    add(95, "clReleaseDevice device", call -> Gpu.require(call, "device"));
    add(31, "clUnloadCompiler", _ -> {});
    add(100, "clUnloadPlatformCompiler platform", Platform::require);
    addPointer(65, "clGetExtensionFunctionAddress funcname", Platform::extension);
    addPointer(
        107, "clGetExtensionFunctionAddressForPlatform platform funcname", Platform::extension);
    addMaker(4, "clCreateContext properties num_devices devices" + NOTIFY, Context::create);
    addMaker(5, "clCreateContextFromType properties device_type" + NOTIFY, Context::fromType);
    addCounting(6, "Context context", HandleType.CONTEXT);
    add(8, "clGetContextInfo context" + INFO, Context::info);
  }

  private void addMemory() {
    addMaker(14, "clCreateBuffer context flags size host_ptr", Buffer::create);
    addMaker(
        82,
        "clCreateSubBuffer buffer flags buffer_create_type buffer_create_info",
        Buffer::createPart);
    addMaker(96, "clCreateImage context flags image_format image_desc host_ptr", Image::create);
    addMaker(
        15,
        "clCreateImage2D context flags image_format image_width image_height image_row_pitch host_ptr",
        Image::createAsOfOld);
    addMaker(
        16,
        "clCreateImage3D context flags image_format image_width image_height image_depth image_row_pitch image_slice_pitch host_ptr",
        Image::createAsOfOld);
    addCounting(17, "MemObject memobj", HandleType.MEMORY);
    add(
        19,
        "clGetSupportedImageFormats context flags image_type num_entries image_formats num_image_formats",
        ImageFormats::list);
    add(20, "clGetMemObjectInfo memobj" + INFO, Memory::info);
    add(21, "clGetImageInfo image" + INFO, Image::imageInfo);
    add(83, "clSetMemObjectDestructorCallback memobj" + NOTIFY, Memory::addDestructor);
    addMaker(
        22,
        "clCreateSampler context normalized_coords addressing_mode filter_mode",
        Sampler::create);
    addCounting(23, "Sampler sampler", HandleType.SAMPLER);
    add(25, "clGetSamplerInfo sampler" + INFO, Sampler::info);
  }

  private void addTransfers() {
    addCommand(48, "ReadBuffer buffer blocking offset size ptr", BufferTransfers::read);
    addCommand(49, "WriteBuffer buffer blocking offset size ptr", BufferTransfers::write);
    addCommand(
        50, "CopyBuffer src_buffer dst_buffer src_offset dst_offset size", BufferTransfers::copy);
    addCommand(86, "ReadBufferRect buffer blocking" + HOST_RECT, BufferTransfers::readRectangle);
    addCommand(87, "WriteBufferRect buffer blocking" + HOST_RECT, BufferTransfers::writeRectangle);
    addCommand(
        88,
        "CopyBufferRect src_buffer dst_buffer src_origin dst_origin region src_row_pitch src_slice_pitch dst_row_pitch dst_slice_pitch",
        BufferTransfers::copyRectangle);
    addCommand(102, "FillBuffer buffer pattern pattern_size offset size", BufferTransfers::fill);
    addCommand(
        51,
        "ReadImage image blocking origin region row_pitch slice_pitch ptr",
        ImageTransfers::read);
    addCommand(
        52,
        "WriteImage image blocking origin region row_pitch slice_pitch ptr",
        ImageTransfers::write);
    addCommand(
        53, "CopyImage src_image dst_image src_origin dst_origin region", ImageTransfers::copy);
    addCommand(
        54,
        "CopyImageToBuffer src_image dst_buffer src_origin region dst_offset",
        ImageTransfers::toBuffer);
    addCommand(
        55,
        "CopyBufferToImage src_buffer dst_image src_offset dst_origin region",
        ImageTransfers::fromBuffer);
    addCommand(103, "FillImage image fill_color origin region", ImageTransfers::fill);
    addMaker(
        56,
        "clEnqueueMapBuffer command_queue buffer blocking map_flags offset size" + EVENTS,
        Mappings::mapBuffer);
    addMaker(
        57,
        "clEnqueueMapImage command_queue image blocking map_flags origin region image_row_pitch image_slice_pitch"
            + EVENTS,
        Mappings::mapImage);
    addCommand(58, "UnmapMemObject memobj mapped_ptr", Mappings::unmap);
    addCommand(104, "MigrateMemObjects num_mem_objects mem_objects flags", Memory::migrate);
  }

  private void addPrograms() {
    addMaker(26, "clCreateProgramWithSource context count strings lengths", Programs::fromSource);
    addMaker(
        27,
        "clCreateProgramWithBinary context" + DEVICES + " lengths binaries binary_status",
        Programs::fromBinary);
    addMaker(
        97,
        "clCreateProgramWithBuiltInKernels context" + DEVICES + " kernel_names",
        Programs::fromBuiltIns);
    addCounting(28, "Program program", HandleType.PROGRAM);
    add(30, "clBuildProgram program" + DEVICES + " options" + NOTIFY, Programs::build);
    add(
        98,
        "clCompileProgram program"
            + DEVICES
            + " options num_input_headers input_headers header_include_names"
            + NOTIFY,
        Programs::compile);
    addMaker(
        99,
        "clLinkProgram context" + DEVICES + " options num_input_programs input_programs" + NOTIFY,
        Programs::link);
    add(32, "clGetProgramInfo program" + INFO, ProgramObject::info);
    add(33, "clGetProgramBuildInfo program device" + INFO, ProgramObject::buildInfo);
    addMaker(34, "clCreateKernel program kernel_name", Kernel::create);
    add(
        35,
        "clCreateKernelsInProgram program num_kernels kernels num_kernels_ret",
        Kernel::createAll);
    addCounting(36, "Kernel kernel", HandleType.KERNEL);
    add(38, "clSetKernelArg kernel arg_index arg_size arg_value", Kernel::setArgument);
    add(39, "clGetKernelInfo kernel" + INFO, KernelQueries::info);
    add(40, "clGetKernelWorkGroupInfo kernel device" + INFO, KernelQueries::groupInfo);
    add(101, "clGetKernelArgInfo kernel arg_index" + INFO, KernelQueries::argumentInfo);
    addCommand(
        59,
        "NDRangeKernel kernel work_dim global_work_offset global_work_size local_work_size",
        Launch::enqueueRange);
    addCommand(60, "Task kernel", Launch::enqueueTask);
  }

  private void addQueues() {
    addMaker(9, "clCreateCommandQueue context device properties", Queue::create);
    // Programs that are built with later headers often call this without asking for the version.
    addMaker(123, "clCreateCommandQueueWithProperties context device properties", Queue::fromList);
    addCounting(10, "CommandQueue command_queue", HandleType.QUEUE);
    add(12, "clGetCommandQueueInfo command_queue" + INFO, Queue::info);
    add(46, "clFlush command_queue", Queue::of);
    add(47, "clFinish command_queue", Queue::finish);
    add(62, "clEnqueueMarker command_queue event", Queue::markAsOfOld);
    add(63, "clEnqueueWaitForEvents command_queue num_events event_list", Queue::waitAsOfOld);
    add(64, "clEnqueueBarrier command_queue", Queue::barrier);
    addCommand(105, "MarkerWithWaitList", Queue::mark);
    addCommand(106, "BarrierWithWaitList", Queue::barrier);
    add(41, "clWaitForEvents num_events event_list", Event::await);
    add(42, "clGetEventInfo event" + INFO, Event::info);
    addCounting(43, "Event event", HandleType.EVENT);
    add(45, "clGetEventProfilingInfo event" + INFO, Event::profilingInfo);
    add(81, "clSetEventCallback event command_exec_callback_type" + NOTIFY, Event::addCallback);
    addMaker(84, "clCreateUserEvent context", Event::createForUser);
    add(85, "clSetUserEventStatus event execution_status", Event::setStatus);
  }

  /** Those that return a handle or a pointer must not return an error code in its place. */
  private void addRefused() {
    add(13, "clSetCommandQueueProperty", Functions::refuse);
    add(61, "clEnqueueNativeKernel", Functions::refuse);
    addPointer(126, "clSVMAlloc", Functions::refuse);
    String makers =
        """
        66 clCreateFromGLBuffer 3
        67 clCreateFromGLTexture2D 5
        68 clCreateFromGLTexture3D 5
        69 clCreateFromGLRenderbuffer 3
        92 clCreateEventFromGLsyncKHR 2
        108 clCreateFromGLTexture 5
        119 clCreateFromEGLImageKHR 5
        122 clCreateEventFromEGLSyncKHR 3
        124 clCreatePipe 5
        133 clCreateSamplerWithProperties 2
        137 clCloneKernel 1
        138 clCreateProgramWithIL 3
        146 clCreateBufferWithProperties 5
        147 clCreateImageWithProperties 6\
        """;
    // The last number is that of the parameters before errcode_ret.
    for (String line : makers.split("\n", -1)) {
      String[] words = line.split(" ", -1);
      String unread = " _".repeat(Integer.parseInt(words[2]));
      addMaker(Integer.parseInt(words[0]), words[1] + unread, Functions::refuse);
    }
  }

  private static long refuse(Call call) {
    throw Status.INVALID_OPERATION.because("the device does not have this function");
  }

  /** Adds a function that returns its error code. The signature is its name and parameters. */
  private void add(int slot, String signature, Consumer<Call> body) {
    put(
        slot,
        signature,
        true,
        call -> {
          body.accept(call);
          return 0;
        });
  }

  private void addCommand(int slot, String signature, Consumer<Call> body) {
    int name = (signature + " ").indexOf(' ');
    add(
        slot,
        "clEnqueue"
            + signature.substring(0, name)
            + " command_queue"
            + signature.substring(name)
            + EVENTS,
        body);
  }

  /** Adds a function whose last parameter gets its error code. */
  private void addMaker(int slot, String signature, ToLongFunction<Call> body) {
    put(slot, signature + " " + ApiFunction.ERRCODE, false, body);
  }

  private void addPointer(int slot, String signature, ToLongFunction<Call> body) {
    put(slot, signature, false, body);
  }

  /** Adds the functions that retain and release a kind of object, in two slots. */
  private void addCounting(int slot, String signature, HandleType<?> type) {
    add(slot, "clRetain" + signature, call -> call.object(call.name(0), type).retain());
    add(
        slot + 1,
        "clRelease" + signature,
        call -> {
          boolean wasRetained = call.object(call.name(0), type).release();
          type.error().unless(wasRetained, "{} has been released already", call.name(0));
          if (type.equals(HandleType.MEMORY)) {
            call.platform.callbacks.settle();
          }
        });
  }

  private void put(int slot, String signature, boolean returnsStatus, ToLongFunction<Call> body) {
    List<String> words = Arrays.stream(signature.split(" ", -1)).map(String::intern).toList();
    table[slot] =
        new ApiFunction(
            words.getFirst(), List.copyOf(words.subList(1, words.size())), returnsStatus, body);
  }
}
