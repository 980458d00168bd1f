package dev.lowtide.polyglot;

import dev.lowtide.polyglot.instrument.Mirror;
import dev.lowtide.polyglot.instrument.Subject;
import org.jspecify.annotations.Nullable;

/** What tools see of one kernel in one engine. */
final class Watch {
  private final Subject subject;
  private @Nullable Mirror mirror;

  Watch(Subject subject) {
    this.subject = subject;
  }

  Subject subject() {
    return subject;
  }

  /**
   * Nodes that are watched only if a tool is attached now. A tool that leaves stays on those that
   * it has never seen run, so they are then made anew.
   */
  synchronized Mirror mirror(LowtideLanguage language) {
    if (mirror == null || (mirror.haveToolsChanged() && mirror.isWatched())) {
      mirror = new Mirror(language, subject.outline());
    }
    return mirror;
  }
}
