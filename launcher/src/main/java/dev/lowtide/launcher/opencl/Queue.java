package dev.lowtide.launcher.opencl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command queue. It decides what each command follows, and the {@link Scheduler} runs them. */
final class Queue extends Resource {
  static final long OUT_OF_ORDER = 1;
  static final long PROFILING = 2;

  private static final long PROPERTIES = 0x1093;

  private enum Query {
    CONTEXT,
    DEVICE,
    REFERENCE_COUNT,
    PROPERTIES
  }

  final Context context;
  private final long properties;

  /** Once these have ended, all commands so far have. */
  private final Deque<Command> frontier = new ArrayDeque<>();

  /** The last barrier, which every later command follows. */
  private @Nullable Command barrier;

  private Queue(Context context, long properties) {
    super(context.platform, context);
    this.context = context;
    this.properties = properties;
  }

  static long create(Call call) {
    return create(call, call.word("properties"));
  }

  static long fromList(Call call) {
    long list = call.optional("properties");
    long properties = 0;
    for (int i = 0; list != 0 && Host.word(list, i) != 0; i += 2) {
      Status.INVALID_VALUE.unless(
          Host.word(list, i) == PROPERTIES, "properties has more than CL_QUEUE_PROPERTIES");
      properties = Host.word(list, i + 1);
    }
    return create(call, properties);
  }

  private static long create(Call call, long properties) {
    Context context = Context.of(call);
    Gpu.require(call, "device");
    Status.INVALID_VALUE.unless(
        (properties & ~(OUT_OF_ORDER | PROFILING)) == 0,
        "properties is {}, which has unknown bits",
        Host.hex(properties));
    return new Queue(context, properties).publish();
  }

  static Queue of(Call call) {
    return call.object("command_queue", HandleType.QUEUE);
  }

  static void info(Call call) {
    Queue queue = of(call);
    call.answer(
        switch (call.query(Query.class, 0x1090)) {
          case CONTEXT -> Answer.handle(queue.context);
          case DEVICE -> Answer.words(call.platform.gpu.handle());
          case REFERENCE_COUNT -> Answer.ints(queue.referenceCount());
          case PROPERTIES -> Answer.words(queue.properties);
        });
  }

  boolean profiles() {
    return (properties & PROFILING) != 0;
  }

  /** A memory object that an argument is, which must be of this queue's context. */
  <T extends Memory> T memory(Call call, String name, HandleType<T> type) {
    T memory = call.object(name, type);
    context.requireSame(memory.context, name);
    return memory;
  }

  static void mark(Call call) {
    of(call).enqueue(call, Command.Type.MARKER, List.of(), Command.Work.NONE);
  }

  static void barrier(Call call) {
    of(call).enqueue(call, Command.Type.BARRIER, List.of(), Command.Work.NONE);
  }

  static void markAsOfOld(Call call) {
    Queue queue = of(call);
    call.pointer("event");
    queue.enqueue(call, Command.Type.MARKER, List.of(), Command.Work.NONE);
  }

  static void waitAsOfOld(Call call) {
    Queue queue = of(call);
    List<Event> events = Event.listed(call);
    queue.context.requireSame(events.getFirst().context, "event_list");
    var command = new Command(Command.Type.BARRIER, List.of(), Command.Work.NONE);
    command.waitList = events.stream().map(event -> event.command).toList();
    queue.submit(command, false);
  }

  static void finish(Call call) {
    Queue queue = of(call);
    List<Command> awaited;
    synchronized (queue) {
      awaited = List.copyOf(queue.frontier);
    }
    awaited.forEach(call.platform.scheduler::await);
    call.platform.callbacks.settle();
  }

  /** The commands of the call's {@code event_wait_list}. */
  private List<Command> waitList(Call call) {
    if (!call.has("event_wait_list")) {
      return List.of();
    }
    List<Command> commands = new ArrayList<>();
    Status wrong = Status.INVALID_EVENT_WAIT_LIST;
    for (long handle : call.list("num_events_in_wait_list", "event_wait_list", wrong)) {
      String name = "event_wait_list[" + commands.size() + "]";
      Event event = HandleType.EVENT.failingWith(wrong).find(platform, name, handle);
      context.requireSame(event.context, name);
      commands.add(event.command);
    }
    return commands;
  }

  /**
   * Does what all calls that enqueue have in common: the wait list, the event, and blocking.
   *
   * @param used the objects that must live until the work has ended
   */
  void enqueue(Call call, Command.Type type, List<? extends Resource> used, Command.Work work) {
    List<Command> waitList = waitList(call);
    boolean wantsEvent = call.has("event") && call.optional("event") != 0;
    boolean blocks = call.has("blocking") && call.integer("blocking") != 0;
    var command = new Command(type, List.copyOf(used), work);
    command.waitList = waitList;
    used.forEach(Resource::hold);
    if (submit(command, blocks)) {
      platform.scheduler.run(command);
    }
    if (blocks) {
      platform.scheduler.await(command);
      platform.callbacks.settle();
      Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.unless(
          waitList.stream().allMatch(awaited -> awaited.status == Command.COMPLETE),
          "event_wait_list has an event that failed");
      Status.OUT_OF_RESOURCES.unless(command.status == Command.COMPLETE, "the command failed");
    }
    if (wantsEvent) {
      call.setWord("event", new Event(this, command).publish());
    }
  }

  private synchronized boolean submit(Command command, boolean callerMayRun) {
    boolean keepsOrder = (properties & OUT_OF_ORDER) == 0;
    boolean isBarrier = command.type == Command.Type.BARRIER;
    boolean followsAll =
        keepsOrder
            || (command.waitList.isEmpty() && (isBarrier || command.type == Command.Type.MARKER));
    List<Command> predecessors = new ArrayList<>(followsAll ? frontier : List.of());
    if (barrier != null && !keepsOrder) {
      predecessors.add(barrier);
    }
    while (!frontier.isEmpty() && (followsAll || frontier.element().hasEnded())) {
      frontier.remove();
    }
    frontier.add(command);
    barrier = isBarrier ? command : barrier;
    return platform.scheduler.submit(command, predecessors, callerMayRun);
  }
}
