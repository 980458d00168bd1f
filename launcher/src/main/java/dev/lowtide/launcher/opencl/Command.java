package dev.lowtide.launcher.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * One piece of work for the device, or a user event, and how far it has come. The {@link
 * Scheduler}'s lock guards all that changes.
 */
final class Command {
  static final int COMPLETE = 0;
  static final int RUNNING = 1;
  static final int SUBMITTED = 2;
  static final int QUEUED = 3;

  /** In the order of their numbers. */
  enum Type {
    NDRANGE_KERNEL,
    TASK,
    NATIVE_KERNEL,
    READ_BUFFER,
    WRITE_BUFFER,
    COPY_BUFFER,
    READ_IMAGE,
    WRITE_IMAGE,
    COPY_IMAGE,
    COPY_IMAGE_TO_BUFFER,
    COPY_BUFFER_TO_IMAGE,
    MAP_BUFFER,
    MAP_IMAGE,
    UNMAP_MEM_OBJECT,
    MARKER,
    ACQUIRE_GL_OBJECTS,
    RELEASE_GL_OBJECTS,
    READ_BUFFER_RECT,
    WRITE_BUFFER_RECT,
    COPY_BUFFER_RECT,
    USER,
    BARRIER,
    MIGRATE_MEM_OBJECTS,
    FILL_BUFFER,
    FILL_IMAGE;

    int number() {
      return 0x11F0 + List.of(values()).indexOf(this);
    }
  }

  /** What a command does. It fails by throwing. */
  @FunctionalInterface
  interface Work {
    Work NONE = () -> {};

    /** What comes before the time that profiling counts. */
    default void prepare() {}

    void run();
  }

  /** Who wants to know once the status is {@code status} or less. */
  record Listener(int status, IntConsumer action) {}

  final Type type;
  final List<Command> successors = new ArrayList<>(1);
  final List<Listener> listeners = new ArrayList<>(0);

  /** In nanoseconds, by the status that began then. */
  final long[] times = new long[QUEUED + 1];

  /** What the command keeps alive until it has ended. */
  List<Resource> held;

  /** The events that it was told to wait for. If one of them fails, so does this command. */
  List<Command> waitList = List.of();

  Work work;
  int unfinishedPredecessors;

  /** Negative after a failure. */
  volatile int status = QUEUED;

  Command(Type type, List<Resource> held, Work work) {
    this.type = type;
    this.held = held;
    this.work = work;
  }

  boolean hasEnded() {
    return status <= COMPLETE;
  }

  /** Whether it reads or writes memory of the client's own. */
  boolean touchesHost() {
    return switch (type) {
      case READ_BUFFER,
          WRITE_BUFFER,
          READ_BUFFER_RECT,
          WRITE_BUFFER_RECT,
          READ_IMAGE,
          WRITE_IMAGE ->
          true;
      default -> held.stream().anyMatch(each -> each instanceof Memory memory && memory.isHosts());
    };
  }
}
