package dev.lowtide.launcher;

import dev.lowtide.api.Options;

/**
 * Holds back what kernels print, so that it stands with their results when files run in parallel.
 * Each thread has its own text.
 */
final class KernelOutput {
  private final ThreadLocal<StringBuilder> texts = ThreadLocal.withInitial(StringBuilder::new);

  Options applyTo(Options options) {
    return options.withOutput(text -> texts.get().append(text));
  }

  /** What this thread's launches have printed since the last call. */
  String take() {
    String text = texts.get().toString();
    texts.remove();
    return text;
  }

  /** Ends the last line. Under {@code --json}, standard output holds only JSON. */
  static void show(String text, boolean json, Terminal terminal) {
    if (text.isEmpty()) {
      return;
    }
    String lines = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    if (json) {
      terminal.note(lines);
    } else {
      terminal.print(lines);
    }
  }
}
