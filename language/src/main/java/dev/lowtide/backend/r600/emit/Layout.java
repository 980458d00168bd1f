package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Stretch;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.pack.Clause;
import dev.lowtide.backend.r600.pack.Group;
import dev.lowtide.backend.r600.pack.PackedKernel;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Shader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Builds the CF program of a packed kernel, and lays its clauses out after it. */
public final class Layout {
  private static final int CLAUSE_WORDS = 128;
  private static final int SQ_PGM_RESOURCES_LS = 0x288d4;
  private static final int SQ_PGM_RESOURCES_PS = 0x28844;
  private static final int SQ_PGM_RESOURCES_VS = 0x28860;
  private static final int SQ_PGM_RESOURCES_GS = 0x28878;
  private static final int DB_SHADER_CONTROL = 0x2880c;
  private static final int SQ_LDS_ALLOC = 0x288e8;
  private static final int SQ_LSTMP_RING_ITEMSIZE = 0x28830;

  private record LastExport(int index, boolean isConditional) {}

  private final R600Kernel kernel;

  /** Until the end, a clause's address counts from the start of its kind. */
  private final List<Word> flow = new ArrayList<>();

  private final List<Word> fetches = new ArrayList<>();
  private final List<Word> slots = new ArrayList<>();

  /** The CF instructions of the open ifs and loops, which still lack their targets. */
  private final Deque<Integer> open = new ArrayDeque<>();

  /** For each type of export, the last one so far. */
  private final Map<Integer, LastExport> lastExports = new TreeMap<>();

  private int loops;
  private int stackEntries;

  private Layout(R600Kernel kernel) {
    this.kernel = kernel;
  }

  public static KernelWords of(PackedKernel packed) {
    R600Kernel kernel = packed.kernel();
    Layout layout = new Layout(kernel);
    Shader shader = kernel.layout().shader();
    Shader.Stage stage = shader == null ? Shader.Stage.CS : shader.stage();
    if (stage == Shader.Stage.VS) {
      // The fetch shader brings the inputs, and the call takes an entry of the stack.
      layout.flow.add(new Word.Flow(Word.FlowKind.CALL_FS, 0, 0));
      layout.stackEntries = 1;
    }
    for (int index = 0; index < kernel.stretches().size(); index++) {
      int start = layout.flow.size();
      packed.clauses().get(index).forEach(layout::add);
      layout.end(kernel.stretches().get(index).ending(), start);
    }
    if (layout.stackEntries > 0xff) {
      throw new InputException(
          kernel.location(),
          "kernel " + kernel.name() + " nests its control flow deeper than R600's stack goes");
    }
    List<Integer> configuration =
        new ArrayList<>(
            List.of(
                resources(stage), layout.stackEntries << 8 | packed.gprs(), DB_SHADER_CONTROL, 0));
    if (stage == Shader.Stage.CS) {
      configuration.addAll(List.of(SQ_LDS_ALLOC, Math.ceilDiv(kernel.layout().localBytes(), 4)));
    }

    if (kernel.scratchElements() > 0) {
      configuration.addAll(
          List.of(SQ_LSTMP_RING_ITEMSIZE, R600Kernel.CHANNELS * kernel.scratchElements()));
    }
    return new KernelWords(
        kernel.name(), layout.words(), configuration, kernel.layout().constants());
  }

  private static int resources(Shader.Stage stage) {
    return switch (stage) {
      case PS -> SQ_PGM_RESOURCES_PS;
      case VS -> SQ_PGM_RESOURCES_VS;
      case GS -> SQ_PGM_RESOURCES_GS;
      default -> SQ_PGM_RESOURCES_LS;
    };
  }

  /** The last export of each type says so. If a wave may skip or repeat it, an empty one does. */
  private void finishExports() {
    for (LastExport last : lastExports.values()) {
      Word.Output old = (Word.Output) flow.get(last.index());
      if (last.isConditional()) {
        flow.add(
            new Word.Output(
                old.type(),
                old.base(),
                0,
                Collections.nCopies(R600Kernel.CHANNELS, Words.NOT_WRITTEN),
                true,
                false));
      } else {
        flow.set(
            last.index(),
            new Word.Output(old.type(), old.base(), old.gpr(), old.selectors(), true, false));
      }
    }
  }

  private void add(Clause clause) {
    switch (clause) {
      case Clause.Groups run -> addGroups(run);
      case Clause.Fetches(List<Task.Fetch> reads) -> {
        flow.add(new Word.Flow(Word.FlowKind.TEX, 2 * fetches.size(), reads.size() - 1));
        reads.forEach(read -> fetches.add(Words.of(read, kernel.scratchElements())));
      }
      case Clause.Output(Task.Output export) -> {
        lastExports.put(export.type(), new LastExport(flow.size(), !open.isEmpty()));
        flow.add(Words.of(export));
      }
      case Clause.Await _ -> flow.add(new Word.Flow(Word.FlowKind.WAIT_ACK, 0, 0));
      case Clause.Halt _ -> flow.add(new Word.Flow(Word.FlowKind.HALT, 0, 0));
      case Clause.Export(Task.Write write) -> {
        flow.add(Words.of(write, kernel.scratchElements()));
        if (write.receipt() == Task.Receipt.NOW) {
          flow.add(new Word.Flow(Word.FlowKind.WAIT_ACK, 0, 0));
        }
      }
    }
  }

  /**
   * Cuts a run into clauses, between groups that are not tied. Each locks two windows of constants.
   */
  private void addGroups(Clause.Groups run) {
    int start = 0;
    int words = 0;
    int index = 0;
    Set<Integer> windows = new HashSet<>();
    while (index < run.steps().size()) {
      int end = run.tied().nextClearBit(index) + 1;
      int more = run.steps().subList(index, end).stream().mapToInt(Group::words).sum();
      Set<Integer> needed = Group.windows(run.steps().subList(index, end));
      windows.addAll(needed);
      if (words + more > CLAUSE_WORDS || windows.size() > 2) {
        windows.retainAll(needed);
        addAluClause(run.steps().subList(start, index));
        start = index;
        words = 0;
      }
      words += more;
      index = end;
    }
    addAluClause(run.steps().subList(start, index));
  }

  private void addAluClause(List<Group> groups) {
    List<Integer> windows = new ArrayList<>(Group.windows(groups));
    windows.addAll(Collections.nCopies(2 - windows.size(), -1));
    List<Word> words = Words.of(groups, windows);
    flow.add(new Word.AluClause(Word.ClauseKind.ALU, slots.size(), words.size(), windows));
    slots.addAll(words);
  }

  /** Adds what ends a stretch, whose first CF instruction is at {@code start}. */
  private void end(Stretch.Ending ending, int start) {
    switch (ending) {
      case IF -> {
        changeLastClause(Word.ClauseKind.ALU_PUSH_BEFORE);
        begin(Word.FlowKind.JUMP);
      }
      case ELSE -> {
        close(flow.size(), 0);
        begin(Word.FlowKind.ELSE);
      }
      case END_IF -> {
        if (flow.size() > start && flow.getLast() instanceof Word.AluClause) {
          changeLastClause(Word.ClauseKind.ALU_POP_AFTER);
        } else {
          flow.add(new Word.Flow(Word.FlowKind.POP, flow.size() + 1, 1));
        }
        close(flow.size(), 1);
      }
      case LOOP -> {
        loops++;
        begin(Word.FlowKind.LOOP_START_DX10);
      }
      case END_LOOP -> {
        changeLastClause(Word.ClauseKind.ALU_BREAK);
        flow.add(new Word.Flow(Word.FlowKind.END_LOOP, open.element() + 1, 0));
        close(flow.size(), 0);
        loops--;
      }
      case END -> {
        finishExports();
        flow.add(new Word.Flow(Word.FlowKind.CF_END, 0, 0));
      }
    }
  }

  private void changeLastClause(Word.ClauseKind kind) {
    Word.AluClause last = (Word.AluClause) flow.removeLast();
    flow.add(new Word.AluClause(kind, last.address(), last.words(), last.windows()));
  }

  /**
   * An entry of the stack has four elements, which a loop fills; an if takes one. Evergreen needs a
   * spare one, and a break pushes for a moment.
   */
  private void begin(Word.FlowKind kind) {
    open.push(flow.size());
    flow.add(new Word.Flow(kind, 0, 0));
    stackEntries = Math.max(stackEntries, loops + Math.ceilDiv(open.size() - loops + 2, 4));
  }

  private void close(int target, int pops) {
    int index = open.pop();
    flow.set(index, new Word.Flow(((Word.Flow) flow.get(index)).kind(), target, pops));
  }

  /** Fetch clauses must start at an even word. */
  private List<Word> words() {
    if (flow.size() % 2 != 0) {
      flow.add(new Word.Flow(Word.FlowKind.PAD, 0, 0));
    }
    int firstSlot = flow.size() + 2 * fetches.size();
    List<Word> words = new ArrayList<>();
    for (Word word : flow) {
      words.add(
          switch (word) {
            case Word.AluClause(var kind, int address, int length, var windows) ->
                new Word.AluClause(kind, firstSlot + address, length, windows);
            case Word.Flow(var kind, int address, int count) when kind == Word.FlowKind.TEX ->
                new Word.Flow(kind, flow.size() + address, count);
            default -> word;
          });
    }
    words.addAll(fetches);
    words.addAll(slots);
    return words;
  }
}
