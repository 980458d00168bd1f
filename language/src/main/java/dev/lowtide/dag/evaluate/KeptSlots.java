package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;

/**
 * Some slots of the frame, and their places in an {@link ItemState}.
 *
 * @param numbers how many of the kernel's kept slots hold a {@code long}; those have the first
 *     places
 */
@SuppressWarnings("ArrayRecordComponent") // Only an array's elements can be constants to Graal.
record KeptSlots(
    @CompilationFinal(dimensions = 1) int[] slots,
    @CompilationFinal(dimensions = 1) int[] places,
    int numbers) {
  static final KeptSlots NONE = new KeptSlots(new int[0], new int[0], 0);

  @ExplodeLoop
  void save(VirtualFrame frame, ItemState state) {
    for (int index = 0; index < slots.length; index++) {
      if (places[index] < numbers) {
        state.numbers[places[index]] = frame.getLongStatic(slots[index]);
      } else {
        state.objects[places[index] - numbers] = frame.getObjectStatic(slots[index]);
      }
    }
  }

  @ExplodeLoop
  void restore(VirtualFrame frame, ItemState state) {
    for (int index = 0; index < slots.length; index++) {
      if (places[index] < numbers) {
        frame.setLongStatic(slots[index], state.numbers[places[index]]);
      } else {
        frame.setObjectStatic(slots[index], state.objects[places[index] - numbers]);
      }
    }
  }
}
