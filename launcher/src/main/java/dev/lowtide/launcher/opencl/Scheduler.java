package dev.lowtide.launcher.opencl;

import dev.lowtide.api.Lowtide;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs the commands of all queues, each once those that it waits for have ended. One thread takes
 * them in turn, and a kernel spreads its work-groups over more.
 */
final class Scheduler {
  private final Findings findings;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition hasWork = lock.newCondition();
  private final Condition hasProgress = lock.newCondition();
  private final Spinner forWork = new Spinner();
  private final Spinner forProgress = new Spinner();
  private final Deque<Command> ready = new ArrayDeque<>();
  private volatile boolean isAnyReady;
  private @Nullable Thread device;
  private boolean isBusy;
  private boolean isEnding;

  Scheduler(Findings findings) {
    this.findings = findings;
  }

  /**
   * Has a command run after its wait list and {@code predecessors}.
   *
   * @param callerMayRun whether to leave it to the caller's {@link #run}, if it can start at once
   * @return whether it is left to the caller
   */
  boolean submit(Command command, List<Command> predecessors, boolean callerMayRun) {
    lock.lock();
    try {
      advance(command, Command.QUEUED);
      follow(command, predecessors);
      follow(command, command.waitList);
      if (command.unfinishedPredecessors > 0) {
        return false;
      } else if (callerMayRun) {
        advance(command, Command.SUBMITTED);
      } else {
        makeReady(command);
      }
      return callerMayRun;
    } finally {
      lock.unlock();
    }
  }

  private static void follow(Command command, List<Command> predecessors) {
    for (Command predecessor : predecessors) {
      if (!predecessor.hasEnded()) {
        predecessor.successors.add(command);
        command.unfinishedPredecessors++;
      }
    }
  }

  private void makeReady(Command command) {
    advance(command, Command.SUBMITTED);
    ready.add(command);
    isAnyReady = true;
    if (device == null) {
      device = Lowtide.threadFactory().newThread(this::serve);
      device.setName("lowtide-device");
      device.setDaemon(true);
      device.start();
    }
    hasWork.signal();
  }

  private void serve() {
    while (true) {
      forWork.until(() -> isAnyReady);
      run(next());
    }
  }

  private Command next() {
    lock.lock();
    try {
      while (ready.isEmpty() || (isEnding && ready.element().touchesHost())) {
        isBusy = false;
        hasProgress.signalAll();
        hasWork.awaitUninterruptibly();
      }
      isBusy = true;
      isAnyReady = ready.size() > 1;
      return ready.remove();
    } finally {
      lock.unlock();
    }
  }

  void run(Command command) {
    int status = Command.COMPLETE;
    for (Command awaited : command.waitList) {
      status = awaited.status < 0 ? Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.code : status;
    }
    try {
      if (status == Command.COMPLETE) {
        command.work.prepare();
        setStatus(command, Command.RUNNING);
        command.work.run();
      }
    } catch (RuntimeException | Error e) {
      status = findings.commandFailure(command.type, e).code;
    }
    // First, so that after a wait the client's release of an object is the last.
    command.held.forEach(Resource::letGo);
    setStatus(command, status);
  }

  /** Moves a command on, and says whether it had not ended yet. */
  boolean setStatus(Command command, int status) {
    lock.lock();
    try {
      if (command.hasEnded()) {
        return false;
      }
      advance(command, status);
      if (command.hasEnded()) {
        end(command);
      }
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** The listeners come first, so that whoever sees the status finds their callbacks posted. */
  private static void advance(Command command, int status) {
    command.times[Math.max(status, Command.COMPLETE)] = System.nanoTime();
    if (!command.listeners.isEmpty()) {
      command.listeners.removeIf(listener -> tell(listener, status));
    }
    command.status = status;
  }

  private static boolean tell(Command.Listener listener, int status) {
    if (status <= listener.status()) {
      listener.action().accept(status < 0 ? status : listener.status());
    }
    return status <= listener.status();
  }

  private void end(Command command) {
    command.held = List.of();
    command.waitList = List.of();
    command.work = Command.Work.NONE;
    for (Command successor : command.successors) {
      if (--successor.unfinishedPredecessors == 0) {
        makeReady(successor);
      }
    }
    command.successors.clear();
    hasProgress.signalAll();
  }

  /** The listener runs under the lock, so it must only post its work. */
  void listen(Command command, Command.Listener listener) {
    lock.lock();
    try {
      if (!tell(listener, command.status)) {
        command.listeners.add(listener);
      }
    } finally {
      lock.unlock();
    }
  }

  /** For a callback, which may start before the status that it is for has been set. */
  int statusOf(Command command) {
    lock.lock();
    try {
      return command.status;
    } finally {
      lock.unlock();
    }
  }

  void await(Command command) {
    if (forProgress.until(command::hasEnded)) {
      return;
    }
    lock.lock();
    try {
      while (!command.hasEnded()) {
        hasProgress.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Runs what the exiting process has left, so that its kernels are still checked. That stops at a
   * command which needs the client's memory, since that may be gone.
   */
  void drain() {
    lock.lock();
    try {
      isEnding = true;
      while (isBusy || (!ready.isEmpty() && !ready.element().touchesHost())) {
        hasProgress.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }
}
