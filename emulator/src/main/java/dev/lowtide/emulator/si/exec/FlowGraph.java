package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.SiDecoder;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The basic blocks that direct branches reach from an entry, and what is under way at the start of
 * each.
 */
final class FlowGraph {
  /**
   * Instructions that run one after another.
   *
   * @param error why the bytes after them cannot be decoded, if that is what ends the block
   */
  record BasicBlock(int start, List<Instruction> instructions, @Nullable String error) {
    List<Integer> successors() {
      if (error != null) {
        return List.of();
      }
      Instruction last = instructions.getLast();
      List<Integer> successors =
          new ArrayList<>(last.fallsThrough() ? List.of(last.end()) : List.of());
      if (last.isBranch()) {
        successors.add(last.target());
      }
      return successors;
    }
  }

  private final Map<Integer, Instruction> decoded = new HashMap<>();
  private final Map<Integer, String> errors = new HashMap<>();
  private final Set<Integer> leaders = new HashSet<>();
  private final Map<Integer, BasicBlock> blocks = new TreeMap<>();
  private final Map<Integer, Outstanding> outstanding = new HashMap<>();

  private final Epilogue epilogue;

  FlowGraph(byte[] code, int entry, Epilogue epilogue) {
    this.epilogue = epilogue;
    Deque<Integer> work = new ArrayDeque<>(List.of(entry));
    while (!work.isEmpty()) {
      int start = work.pop();
      leaders.add(start);
      decodeFrom(code, start, work);
    }
    leaders.forEach(start -> blocks.put(start, collect(start)));
    findOutstanding(entry);
  }

  Collection<BasicBlock> blocks() {
    return blocks.values();
  }

  /** The instructions that can run right after one. */
  List<Instruction> after(Instruction instruction) {
    List<Instruction> next = new ArrayList<>(2);
    for (int offset : new BasicBlock(0, List.of(instruction), null).successors()) {
      Optional.ofNullable(decoded.get(offset)).ifPresent(next::add);
    }
    return next;
  }

  Outstanding outstandingAt(BasicBlock block) {
    Outstanding copy = new Outstanding();
    copy.include(requireNonNull(outstanding.get(block.start)));
    return copy;
  }

  private void decodeFrom(byte[] code, int start, Deque<Integer> work) {
    int at = start;
    while (!decoded.containsKey(at) && !errors.containsKey(at)) {
      Instruction instruction;
      try {
        instruction =
            at == epilogue.offset() ? epilogue.asInstruction() : SiDecoder.decode(code, at);
      } catch (BadObjectException e) {
        errors.put(at, String.valueOf(e.getMessage()));
        return;
      }
      decoded.put(at, instruction);
      if (endsBlock(instruction)) {
        work.addAll(new BasicBlock(at, List.of(instruction), null).successors());
        return;
      }
      at = instruction.end();
    }
    leaders.add(at);
  }

  private static boolean endsBlock(Instruction instruction) {
    return instruction.isBranch()
        || !instruction.fallsThrough()
        || instruction.opcode() == ControlOpcode.S_BARRIER;
  }

  private BasicBlock collect(int start) {
    List<Instruction> instructions = new ArrayList<>();
    for (int at = start; ; ) {
      Instruction instruction = decoded.get(at);
      if (instruction == null) {
        return new BasicBlock(start, instructions, errors.get(at));
      }
      instructions.add(instruction);
      at = instruction.end();
      if (endsBlock(instruction) || leaders.contains(at)) {
        return new BasicBlock(start, instructions, null);
      }
    }
  }

  /**
   * Nothing counts as under way at the entry: LLVM's functions wait for everything as they start
   * and return.
   */
  private void findOutstanding(int entry) {
    outstanding.put(entry, new Outstanding());
    TreeSet<Integer> stale = new TreeSet<>(List.of(entry));
    while (!stale.isEmpty()) {
      BasicBlock block = requireNonNull(blocks.get(stale.removeFirst()));
      Outstanding state = outstandingAt(block);
      block.instructions.forEach(state::advance);
      for (int next : block.successors()) {
        boolean isNew = outstanding.putIfAbsent(next, new Outstanding()) == null;
        if (requireNonNull(outstanding.get(next)).include(state) || isNew) {
          stale.add(next);
        }
      }
    }
  }
}
