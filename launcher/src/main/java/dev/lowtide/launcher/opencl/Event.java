package dev.lowtide.launcher.opencl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The client's view of a command, or a user event. */
final class Event extends Resource {
  private enum Query {
    COMMAND_QUEUE,
    COMMAND_TYPE,
    REFERENCE_COUNT,
    COMMAND_EXECUTION_STATUS,
    CONTEXT
  }

  private enum Time {
    QUEUED,
    SUBMIT,
    START,
    END
  }

  final Context context;
  final Command command;

  /** Null for a user event. */
  private final @Nullable Queue queue;

  Event(Queue queue, Command command) {
    super(queue.platform, queue);
    this.context = queue.context;
    this.queue = queue;
    this.command = command;
  }

  private Event(Context context) {
    super(context.platform, context);
    this.context = context;
    this.queue = null;
    this.command = new Command(Command.Type.USER, List.of(), Command.Work.NONE);
    command.status = Command.SUBMITTED;
  }

  static long createForUser(Call call) {
    return new Event(Context.of(call)).publish();
  }

  private static Event of(Call call) {
    return call.object("event", HandleType.EVENT);
  }

  static void setStatus(Call call) {
    Event event = of(call);
    int status = call.integer("execution_status");
    Status.INVALID_EVENT.unless(event.queue == null, "event is not a user event");
    Status.INVALID_VALUE.unless(
        status <= Command.COMPLETE, "execution_status is {}, not CL_COMPLETE or negative", status);
    Status.INVALID_OPERATION.unless(
        call.platform.scheduler.setStatus(event.command, status), "event has its status already");
    call.platform.callbacks.settle();
  }

  /** The events of the call's {@code event_list}: at least one, and all of one context. */
  static List<Event> listed(Call call) {
    List<Event> events = new ArrayList<>();
    for (long handle : call.list("num_events", "event_list", Status.INVALID_VALUE)) {
      String name = "event_list[" + events.size() + "]";
      events.add(HandleType.EVENT.find(call.platform, name, handle));
      events.getFirst().context.requireSame(events.getLast().context, name);
    }
    Status.INVALID_VALUE.unless(!events.isEmpty(), "event_list is NULL");
    return events;
  }

  static void await(Call call) {
    List<Event> events = listed(call);
    events.forEach(event -> call.platform.scheduler.await(event.command));
    call.platform.callbacks.settle();
    for (int i = 0; i < events.size(); i++) {
      Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.unless(
          events.get(i).command.status == Command.COMPLETE, "event_list[{}] has failed", i);
    }
  }

  static void addCallback(Call call) {
    Event event = of(call);
    long function = call.pointer("pfn_notify");
    long userData = call.word("user_data");
    int when = call.integer("command_exec_callback_type");
    Status.INVALID_VALUE.unless(
        when >= Command.COMPLETE && when <= Command.SUBMITTED,
        "command_exec_callback_type is {}, not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE",
        when);
    event.hold();
    call.platform.scheduler.listen(
        event.command,
        new Command.Listener(when, status -> event.post(function, status, userData)));
    call.platform.callbacks.settle();
  }

  private void post(long function, int status, long userData) {
    platform.callbacks.post(
        () -> {
          Host.invoke(function, handle(), status, userData, 0);
          letGo();
        });
  }

  /** Nobody can set a user event that is gone, so what waits for it fails instead of hanging. */
  @Override
  void destroy() {
    if (queue == null) {
      platform.scheduler.setStatus(command, Status.INVALID_EVENT.code);
    }
  }

  private int status() {
    return platform.scheduler.statusOf(command);
  }

  static void info(Call call) {
    Event event = of(call);
    call.answer(
        switch (call.query(Query.class, 0x11D0)) {
          case COMMAND_QUEUE -> Answer.handle(event.queue);
          case COMMAND_TYPE -> Answer.ints(event.command.type.number());
          case REFERENCE_COUNT -> Answer.ints(event.referenceCount());
          case COMMAND_EXECUTION_STATUS -> Answer.ints(event.status());
          case CONTEXT -> Answer.handle(event.context);
        });
  }

  static void profilingInfo(Call call) {
    Event event = of(call);
    int status =
        switch (call.query(Time.class, 0x1280)) {
          case QUEUED -> Command.QUEUED;
          case SUBMIT -> Command.SUBMITTED;
          case START -> Command.RUNNING;
          case END -> Command.COMPLETE;
        };
    Status.PROFILING_INFO_NOT_AVAILABLE.unless(
        event.queue != null && event.queue.profiles(),
        "event is not from a queue with CL_QUEUE_PROFILING_ENABLE");
    Status.PROFILING_INFO_NOT_AVAILABLE.unless(
        event.status() == Command.COMPLETE, "event is not complete");
    call.answer(Answer.words(event.command.times[status]));
  }
}
