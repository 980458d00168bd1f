package dev.lowtide.launcher.opencl;

/** A kind of handle, with the error for an argument that is not one. */
record HandleType<T extends Resource>(Class<T> type, String noun, Status error) {
  static final HandleType<Context> CONTEXT =
      new HandleType<>(Context.class, "a context", Status.INVALID_CONTEXT);
  static final HandleType<Queue> QUEUE =
      new HandleType<>(Queue.class, "a command queue", Status.INVALID_COMMAND_QUEUE);
  static final HandleType<Memory> MEMORY =
      new HandleType<>(Memory.class, "a memory object", Status.INVALID_MEM_OBJECT);
  static final HandleType<Buffer> BUFFER =
      new HandleType<>(Buffer.class, "a buffer", Status.INVALID_MEM_OBJECT);
  static final HandleType<Image> IMAGE =
      new HandleType<>(Image.class, "an image", Status.INVALID_MEM_OBJECT);
  static final HandleType<Sampler> SAMPLER =
      new HandleType<>(Sampler.class, "a sampler", Status.INVALID_SAMPLER);
  static final HandleType<ProgramObject> PROGRAM =
      new HandleType<>(ProgramObject.class, "a program", Status.INVALID_PROGRAM);
  static final HandleType<Kernel> KERNEL =
      new HandleType<>(Kernel.class, "a kernel", Status.INVALID_KERNEL);
  static final HandleType<Event> EVENT =
      new HandleType<>(Event.class, "an event", Status.INVALID_EVENT);

  HandleType<T> failingWith(Status other) {
    return new HandleType<>(type, noun, other);
  }

  /** The object of a handle that the argument {@code name} is, or holds. */
  T find(Platform platform, String name, long handle) {
    Resource object = platform.handles.find(handle);
    if (type.isInstance(object)) {
      return type.cast(object);
    }
    throw error.because(
        "{}{} not {}{}",
        name,
        handle == 0 ? " is NULL, and so" : " is",
        noun,
        handle != 0 && object == null ? ", or has been released" : "");
  }
}
