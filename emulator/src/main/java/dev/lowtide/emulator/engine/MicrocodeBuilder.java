package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What an ISA translates its instructions with. Results that nothing needs cost nothing, so a
 * translation may compute every flag and carry.
 */
public final class MicrocodeBuilder {
  /** The step limit is tested between blocks, so a block must not be much longer than this. */
  private static final int MAX_BLOCK_INSTRUCTIONS = 240;

  private final RegisterFile file;
  private final boolean isObserved;
  private final Map<Long, Draft> labelled = new TreeMap<>();
  private Draft draft = new Draft();
  private int temporaries;

  /** Observed code reports every instruction and access to the {@link Supervisor}. */
  public MicrocodeBuilder(RegisterFile file, boolean isObserved) {
    this.file = file;
    this.isObserved = isObserved;
  }

  /** Starts a block. Blocks are laid out in the order of their labels. */
  public void begin(long label) {
    draft = new Draft();
    labelled.put(label, draft);
  }

  /** Starts an instruction. The temporaries of the one before are gone. */
  public void instruction(Site site) {
    if (draft.instructions >= MAX_BLOCK_INSTRUCTIONS) {
      draft.exit = Exit.to(Exit.NOWHERE);
      draft.continuation = new Draft();
      draft = draft.continuation;
    }
    if (draft.instructions++ == 0) {
      draft.site = site;
    }
    temporaries = 0;
    if (isObserved) {
      anything(List.of(), List.of(), wave -> wave.supervisor.observe(wave, site));
    }
  }

  /** Ends a block. If it holds no instruction, {@code site} stands for its place. */
  public void end(Site site, Exit exit) {
    if (draft.site == null) {
      draft.site = site;
    }
    draft.exit = exit;
  }

  public Microcode finish(long entry) {
    return new Assembly(labelled, file).finish(entry);
  }

  /** A row that lasts until the next instruction, or until the exec mask changes. */
  public Expression temporary() {
    return Expression.row(
        file.rows() + Objects.checkIndex(temporaries++, RegisterFile.TEMPORARIES));
  }

  /** Sets a register, or a pair of them. */
  public void assign(Expression register, Expression value) {
    assign(Map.of(register, value));
  }

  /** Sets registers and pairs all at once. Where two overlap, the later one wins. */
  public void assign(Map<Expression, Expression> values) {
    Map<Expression, Expression> dwords = new LinkedHashMap<>();
    values.forEach(
        (register, value) -> {
          if (register.is(Operator.JOIN)) {
            dwords.put(register.low(), value.low());
            dwords.put(register.high(), value.high());
          } else {
            dwords.put(register, value);
          }
        });
    draft.ops.add(new MicroOp.Assign(List.copyOf(dwords.keySet()), List.copyOf(dwords.values())));
  }

  public void load(Access access, Address address, List<Expression> results) {
    MicroOp.Load load = new MicroOp.Load(access, address, results);
    if (load.isScalar()) {
      countTraffic("scalar read", Expression.ofLong(access.size()));
    } else {
      count(access, address, " read");
    }
    draft.ops.add(load);
  }

  public void store(Access access, Address address, List<Expression> data) {
    count(access, address, " written");
    draft.ops.add(new MicroOp.Store(access, address, data));
  }

  /** See {@link MicroOp.MaskedStore}. */
  public void storeMasked(Access access, Address address, Expression set, Expression cleared) {
    count(access, address, " written");
    draft.ops.add(new MicroOp.MaskedStore(access, address, set, cleared));
  }

  /** The operands and the result are lists of dwords. The result may be empty. */
  public void atomic(
      Access access,
      Address address,
      AtomicOperation operation,
      List<Expression> first,
      List<Expression> second,
      List<Expression> result) {
    count(access, address, " updated atomically");
    List<Expression> data = new ArrayList<>(first);
    data.addAll(operation.hasTwoOperands() ? second : List.of());
    draft.ops.add(new MicroOp.Atomic(access, address, operation, data, result));
  }

  private void count(Access access, Address address, String verb) {
    if (isObserved) {
      Expression lanes = address.enabled().ballot().bitCount();
      countTraffic(access.space().label + verb, lanes.times(access.size()));
    }
  }

  /** Reports memory traffic, if the code is observed. */
  public void countTraffic(String kind, Expression bytes) {
    if (isObserved) {
      action(
          List.of(bytes),
          List.of(),
          wave -> wave.supervisor.count(kind, (int) wave.evaluate(bytes)));
    }
  }

  /** Runs the complaint for a wave in which a uniform condition is false. */
  public void check(Expression condition, WaveAction complaint) {
    draft.ops.add(new MicroOp.Check(condition, complaint));
  }

  /** See {@link MicroOp.Action}. */
  public void action(List<Expression> inputs, List<Expression> outputs, WaveAction action) {
    draft.ops.add(new MicroOp.Action(inputs, outputs, false, action));
  }

  /** An action that picks its registers as it runs. It declares only the temporaries. */
  public void anything(List<Expression> inputs, List<Expression> outputs, WaveAction action) {
    draft.ops.add(new MicroOp.Action(inputs, outputs, true, action));
  }

  /** Exports one dword of each active lane. */
  public void export(String target, int dword, Expression value) {
    action(List.of(value), List.of(), wave -> wave.outlet.export(wave, target, dword, value));
  }

  /** Stops the wave for the host, and returns the exit that ends the block. */
  public Exit trap(Site site) {
    return stop(
        "it traps",
        wave ->
            wave.supervisor.fault(
                GpuFault.Kind.TRAP, wave, wave.firstLane(), site, "the kernel trapped"));
  }

  /** Ends the block in a fault, for a wave that gets this far. */
  public void refuse(Site site, String detail) {
    end(site, stop(detail, wave -> wave.illegal(site, detail)));
  }

  /** Ends the block with a complaint about the object, for a wave that gets this far. */
  public void unsupported(Site site, String cause) {
    end(site, stop(cause, _ -> new BadObjectException(cause)));
  }

  private Exit stop(String reason, Function<Wave, RuntimeException> cause) {
    action(List.of(), List.of(), new WaveAction.Stop(reason, cause));
    return Exit.END;
  }
}
