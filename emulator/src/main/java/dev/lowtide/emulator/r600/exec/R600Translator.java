package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.Fetch;
import dev.lowtide.emulator.r600.decode.R600Function;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.r600.isa.ClauseOpcode;
import dev.lowtide.emulator.r600.isa.FlowOpcode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Translates a kernel by following its CF program. Illegal or unsupported code stops the wave that
 * comes to it, and no other.
 */
final class R600Translator {
  private static final int MAX_FETCHES = 16;

  /** Each CF instruction has this many labels: its own, and one after each group of its clause. */
  private static final int LABELS = 256;

  private final List<ControlFlow> program;
  private final Registers registers;
  private final MicrocodeBuilder builder;
  private final Set<Integer> branchTargets = new HashSet<>();
  private final Map<Integer, MaskStack> stacks = new HashMap<>();
  private final Deque<Runnable> blocksToDo = new ArrayDeque<>();
  private int badBranches;

  /** The CF instruction being translated, and the stack and the place within it. */
  private int at;

  private MaskStack stack;
  private Site site;

  R600Translator(
      R600Function kernel, List<ControlFlow> program, Registers registers, boolean isObserved) {
    this.program = program;
    this.registers = registers;
    builder = new MicrocodeBuilder(registers.file(kernel), isObserved);
    stack = new MaskStack(builder, registers.stackBase(), kernel.stackEntries(), "");
    site = new R600Site.OfControlFlow(0, program.getFirst());
    for (ControlFlow instruction : program) {
      if (instruction instanceof ControlFlow.Flow flow && flow.opcode().branches()) {
        branchTargets.add(flow.address());
      }
    }
  }

  Microcode translate() {
    long entry = label(0, stack);
    while (!blocksToDo.isEmpty()) {
      blocksToDo.pop().run();
    }
    return builder.finish(entry);
  }

  /** The label at which a wave goes on with a CF instruction and a stack. */
  private long label(int target, MaskStack shape) {
    if (target >= program.size()) {
      return badBranch("it goes on at CF " + target + ", past the end of the CF program");
    }
    MaskStack known = stacks.putIfAbsent(target, shape);
    if (known == null) {
      blocksToDo.add(() -> block(target, shape));
    } else if (!known.frames().equals(shape.frames())) {
      return badBranch(
          "it comes to CF " + target + " with another stack depth than other paths do");
    }
    return (long) target * LABELS;
  }

  private long badBranch(String reason) {
    long label = (long) program.size() * LABELS + badBranches++;
    Site from = site;
    blocksToDo.add(
        () -> {
          builder.begin(label);
          builder.refuse(from, reason);
        });
    return label;
  }

  private void block(int start, MaskStack shape) {
    builder.begin((long) start * LABELS);
    stack = shape;
    try {
      for (at = start; ; at++) {
        Optional<Exit> exit = instruction(program.get(at));
        if (exit.isEmpty() && (branchTargets.contains(at + 1) || at + 1 == program.size())) {
          exit = Optional.of(Exit.to(next()));
        }
        if (exit.isPresent()) {
          builder.end(site, exit.get());
          return;
        }
      }
    } catch (Refusal refusal) {
      refusal.emit(builder, site);
    }
  }

  private long next() {
    return label(at + 1, stack);
  }

  private void enter(Site place) {
    site = place;
    builder.instruction(place);
  }

  private Optional<Exit> instruction(ControlFlow instruction) {
    enter(new R600Site.OfControlFlow(at, instruction));
    Optional<Exit> exit = Optional.empty();
    switch (instruction) {
      case ControlFlow.Alu clause -> aluClause(clause);
      case ControlFlow.Rat rat -> memory().rat(rat);
      case ControlFlow.Scratch scratch -> memory().scratch(scratch);
      case ControlFlow.Output output -> memory().output(output);
      case ControlFlow.Flow flow -> exit = flow(flow);
    }
    return instruction.endsProgram() && exit.isEmpty() ? Optional.of(Exit.END) : exit;
  }

  private MemoryTranslator memory() {
    return new MemoryTranslator(builder, registers, site);
  }

  private Optional<Exit> flow(ControlFlow.Flow flow) {
    if (flow.condition() != 0) {
      throw Refusal.unsupported("condition on a CF instruction");
    }
    if (flow.opcode().branches()) {
      if (flow.endsProgram()) {
        throw Refusal.illegal("a branch cannot end the program");
      }
      return Optional.of(branch(flow));
    }
    switch (flow.opcode()) {
      case HALT -> {
        return Optional.of(builder.trap(site));
      }
      case PUSH -> stack = stack.push();
      case POP -> stack = stack.pop(flow.popCount());
      default -> {}
    }
    if (flow.opcode().waitsForWrites()) {
      memory().waitForWrites();
    }
    if (flow.opcode().startsFetchClause()) {
      fetchClause(flow);
    }
    return Optional.empty();
  }

  private Exit branch(ControlFlow.Flow flow) {
    int target = flow.address();
    switch (flow.opcode()) {
      case LOOP_START_DX10 -> {
        MaskStack inside = stack.enterLoop();
        return Exit.branch(Wave.EXEC.eq(0), label(target, stack), label(at + 1, inside));
      }
      case END_LOOP -> {
        MaskStack outside = stack.endRound();
        return Exit.branch(Registers.CONDITION.eq(0), label(at + 1, outside), label(target, stack));
      }
      case LOOP_BREAK, CONTINUE -> {
        stack.leaveRound(Wave.EXEC, flow.opcode() == FlowOpcode.LOOP_BREAK);
        return Exit.branch(Registers.CONDITION.eq(0), label(target, stack.innermostLoop()), next());
      }
      default -> {
        if (flow.opcode() == FlowOpcode.ELSE) {
          stack.invert();
        }
        stack.popIfIdle(flow.popCount());
        return Exit.branch(
            Registers.CONDITION.eq(0), label(target, stack.without(flow.popCount())), next());
      }
    }
  }

  private void fetchClause(ControlFlow.Flow clause) {
    if (clause.fetches().size() > MAX_FETCHES) {
      throw Refusal.illegal(
          "a fetch clause holds at most "
              + MAX_FETCHES
              + " fetches, and this one has "
              + clause.fetches().size());
    }
    if (clause.address() % 2 != 0) {
      throw Refusal.illegal("a fetch clause must start at an even word");
    }
    int address = clause.address();
    for (Fetch fetch : clause.fetches()) {
      enter(new R600Site.OfFetch(address, fetch));
      memory().fetch(fetch);
      address += 2;
    }
  }

  private void aluClause(ControlFlow.Alu clause) {
    Site start = site;
    if (clause.opcode() == ClauseOpcode.ALU_PUSH_BEFORE) {
      stack = stack.push();
    }
    ClauseOperands operands = new ClauseOperands(builder, registers, clause);
    Expression nextExec = Wave.EXEC;
    for (int i = 0; i < clause.groups().size(); i++) {
      AluGroup group = clause.groups().get(i);
      enter(new R600Site.OfGroup(group));
      new GroupTranslator(builder, registers, operands, group, site).translate();
      if (GroupTranslator.has(
          group,
          alu -> alu.opcode().form == AluOpcode.Form.SETS_PREDICATE && alu.updatesExecMask())) {
        nextExec = Registers.NEXT_EXEC;
      }
      if (GroupTranslator.has(group, alu -> alu.opcode().form == AluOpcode.Form.BARRIER)) {
        long resume = (long) at * LABELS + i + 1;
        builder.end(site, Exit.barrier(resume));
        builder.begin(resume);
      }
    }
    site = start;
    operands.queues.requireEmpty();
    endClause(clause.opcode(), nextExec);
  }

  /** A new exec mask takes effect when the clause ends. */
  private void endClause(ClauseOpcode opcode, Expression nextExec) {
    if (opcode == ClauseOpcode.ALU_BREAK || opcode == ClauseOpcode.ALU_CONTINUE) {
      stack.leaveRoundUnless(nextExec, opcode == ClauseOpcode.ALU_BREAK);
    } else if (!nextExec.equals(Wave.EXEC)) {
      builder.assign(Wave.EXEC, Wave.EXEC.and(nextExec)); // This form shows that lanes only leave.
    }
    switch (opcode) {
      case ALU_POP_AFTER -> stack = stack.pop(1);
      case ALU_POP2_AFTER -> stack = stack.pop(2);
      case ALU_ELSE_AFTER -> stack.invert();
      default -> {}
    }
  }
}
