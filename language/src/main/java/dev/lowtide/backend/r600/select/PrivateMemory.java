package dev.lowtide.backend.r600.select;

import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.Alu;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.code.WriteOp;
import dev.lowtide.backend.r600.lower.DwordStoreNode;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A work-item's stack, a dword to a channel X. A small one is a run of GPRs, which AR.x indexes; a
 * large one is in scratch memory.
 */
final class PrivateMemory {

  private static final int MOST_REGISTERS = 64;
  private static final List<Task.Touch> READS = List.of(new Task.Touch(Space.PRIVATE, false));
  private static final List<Task.Touch> WRITES = List.of(new Task.Touch(Space.PRIVATE, true));

  private final Places places;
  private final List<Input.Register> registers = new ArrayList<>();
  private final boolean inScratch;

  PrivateMemory(Places places) {
    this.places = places;
    int dwords = places.kernel().layout().privateBytes() / 4;
    inScratch = dwords > Math.min(MOST_REGISTERS, places.kernel().gprLimit() * 2 / 3 - 2);
    if (inScratch) {
      places.kernel().takeScratch(dwords);
    }
    for (int index = 0; !inScratch && index < dwords; index++) {
      registers.add(
          places.kernel().pinned(Variable.Kind.RESERVED, places.kernel().inputGprs() + index, 0));
    }
  }

  Input load(Value index) {
    Input.Register result = places.scalar();
    if (inScratch) {
      places.add(
          new Task.Fetch(
              List.of(result),
              places.inRegister(places.of(index)),
              Task.Fetch.SCRATCH,
              0,
              4,
              false,
              READS));
    } else {
      move(index, result, register(index), READS);
    }
    return result;
  }

  /** Part of a dword is read, changed and written back, with no other store in between. */
  void store(DwordStoreNode store) {
    Value mask = store.mask();
    Input value = places.of(store.value());
    if (mask != null) {
      value = places.compute(AluOp.BFI_INT, places.of(mask), value, load(store.address()));
    }
    if (inScratch) {
      Input.Register index = places.inTuple(places.dwords(store.address())).getFirst();
      places.add(
          new Task.Write(
              WriteOp.SCRATCH, places.inTuple(List.of(value)), index, 0, Task.Receipt.NOW, WRITES));
    } else {
      move(store.address(), register(store.address()), value, WRITES);
    }
  }

  private Input register(Value index) {
    return isDirect(index)
        ? registers.get((int) index.longValue())
        : new Input.Indexed(places.kernel().inputGprs());
  }

  private boolean isDirect(Value index) {
    return index.isConstant() && index.longValue() < registers.size();
  }

  private void move(Value index, Input to, Input from, List<Task.Touch> touches) {
    Alu move = Alu.of(AluOp.MOV, to, from);
    places.add(
        isDirect(index)
            ? new Task.Compute(List.of(move), null, touches)
            : new Task.Compute(
                List.of(Alu.of(AluOp.MOVA_INT, null, places.of(index))), move, touches));
  }
}
