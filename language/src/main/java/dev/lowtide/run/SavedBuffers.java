package dev.lowtide.run;

import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ShaderArgument;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** What a launch's buffers held before a run, so that the run can be taken back. */
final class SavedBuffers {
  private final List<Runnable> restorations = new ArrayList<>();

  SavedBuffers(List<Argument> arguments) {
    for (Argument argument : arguments) {
      if (ShaderArgument.bufferOf(argument) instanceof Argument.Buffer(byte[] bytes, _)) {
        byte[] copy = bytes.clone();
        restorations.add(() -> System.arraycopy(copy, 0, bytes, 0, copy.length));
      } else if (argument instanceof Argument.Resident(MemorySegment memory)) {
        MemorySegment copy = MemorySegment.ofArray(memory.toArray(ValueLayout.JAVA_BYTE));
        restorations.add(() -> memory.copyFrom(copy));
      }
    }
  }

  void restore() {
    restorations.forEach(Runnable::run);
  }
}
