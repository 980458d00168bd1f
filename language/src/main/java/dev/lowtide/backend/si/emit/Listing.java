package dev.lowtide.backend.si.emit;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A kernel's instructions in one row, with labels, and every branch within reach of its own. */
final class Listing {
  /** A branch reaches 2^15 dwords either way. Stepping stones are laid at half of that. */
  private static final int STRIDE = 1 << 14;

  /** One entry of the row. */
  sealed interface Item {}

  record Label(MachineBlock label) implements Item {}

  record Line(MachineInstruction instruction) implements Item {}

  private List<Item> items = new ArrayList<>();
  private final Map<MachineBlock, Integer> addresses = new HashMap<>();

  Listing(SiKernel kernel) {
    for (MachineBlock block : kernel.blocks()) {
      items.add(new Label(block));
      block.instructions().forEach(instruction -> items.add(new Line(instruction)));
    }
    do {
      measure();
    } while (addSteppingStones());
  }

  List<Item> items() {
    return items;
  }

  /** In dwords from the first instruction. */
  int address(MachineBlock label) {
    return requireNonNull(addresses.get(label));
  }

  static @Nullable MachineBlock target(MachineInstruction instruction) {
    return !instruction.sources().isEmpty()
            && instruction.sources().getFirst() instanceof Operand.Label(MachineBlock block)
        ? block
        : null;
  }

  private static int size(Item item) {
    return item instanceof Line line ? line.instruction().dwords() : 0;
  }

  private void measure() {
    int address = 0;
    for (Item item : items) {
      if (item instanceof Label(MachineBlock label)) {
        addresses.put(label, address);
      }
      address += size(item);
    }
  }

  /** Sends each branch that is out of reach to a jump on the way, which needs no register. */
  private boolean addSteppingStones() {
    // For each multiple of the stride, the stone there for each target.
    Map<Integer, Map<MachineBlock, MachineBlock>> stones = new HashMap<>();
    int address = 0;
    for (ListIterator<Item> row = items.listIterator(); row.hasNext(); ) {
      Item item = row.next();
      address += size(item);
      MachineBlock target = item instanceof Line line ? target(line.instruction()) : null;
      if (target != null && Math.abs(address(target) - address) > Short.MAX_VALUE) {
        int stride = address / STRIDE + (address(target) > address ? 1 : -1);
        MachineBlock stone =
            stones
                .computeIfAbsent(stride, _ -> new LinkedHashMap<>())
                .computeIfAbsent(target, _ -> new MachineBlock());
        row.set(branch(((Line) item).instruction().opcode(), stone));
      }
    }
    if (stones.isEmpty()) {
      return false;
    }
    List<Item> extended = new ArrayList<>();
    address = 0;
    for (Item item : items) {
      Map<MachineBlock, MachineBlock> here = stones.remove(address / STRIDE);
      if (here != null) {
        MachineBlock past = new MachineBlock();
        extended.add(branch(Opcode.S_BRANCH, past));
        here.forEach(
            (target, stone) ->
                extended.addAll(List.of(new Label(stone), branch(Opcode.S_BRANCH, target))));
        extended.add(new Label(past));
      }
      extended.add(item);
      address += size(item);
    }
    items = extended;
    return true;
  }

  private static Line branch(Opcode opcode, MachineBlock target) {
    return new Line(MachineInstruction.of(opcode, List.of(), List.of(new Operand.Label(target))));
  }
}
