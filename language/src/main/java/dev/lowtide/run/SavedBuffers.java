package dev.lowtide.run;

import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ShaderArgument;
import java.util.ArrayList;
import java.util.List;

/** What a launch's buffers held before a run, so that the run can be taken back. */
final class SavedBuffers {
  private final List<Runnable> restorations = new ArrayList<>();

  SavedBuffers(List<Argument> arguments) {
    for (Argument argument : arguments) {
      if (ShaderArgument.bufferOf(argument) instanceof Argument.Buffer(byte[] bytes)) {
        byte[] copy = bytes.clone();
        restorations.add(() -> System.arraycopy(copy, 0, bytes, 0, copy.length));
      }
    }
  }

  void restore() {
    restorations.forEach(Runnable::run);
  }
}
