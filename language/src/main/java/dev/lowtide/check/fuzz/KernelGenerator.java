package dev.lowtide.check.fuzz;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.reduce.Specimen;
import dev.lowtide.ir.IrType;
import dev.lowtide.run.Build;
import dev.lowtide.run.Settings;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates one kernel or shader with its launch, from a seed and an index alone. The index goes
 * through the idioms in turn for the one that the kernel dwells on, so a short campaign reaches
 * every rule.
 */
public final class KernelGenerator {
  /** One index in so many is a shader. It is a prime, so that shaders too get every idiom. */
  private static final int SHADER_PERIOD = 11;

  private final Dice dice;
  private final Code code = new Code();
  private final Ports io;
  private final Pool pool;

  /** Null for a shader, which has no memory. */
  private final @Nullable Accesses accesses;

  private final Idioms.Idiom focus;
  private final int memoryPercent;
  private final int uniformPercent;

  private KernelGenerator(long seed, long index, Gpu gpu) {
    dice = new Dice(seed, index, gpu);
    io =
        index % SHADER_PERIOD == SHADER_PERIOD - 1
            ? new ShaderPorts(gpu, dice, code)
            : new KernelPorts(gpu, dice, code);
    pool = new Pool(dice, code, io);
    accesses = io instanceof KernelPorts memory ? new Accesses(dice, code, memory, pool) : null;
    focus = Idioms.ALL.get(Math.floorMod(index, Idioms.ALL.size()));
    memoryPercent = dice.pick(List.of(0, 0, 8, 25));
    uniformPercent = dice.pick(List.of(0, 15, 15, 60));
  }

  public static Specimen generate(long seed, long index, Gpu gpu, Settings settings) {
    var generator = new KernelGenerator(seed, index, gpu);
    generator.kernel();
    String text = generator.io.module();
    return new Specimen(
        Build.of("kernel-" + seed + "-" + index + ".ll", text, gpu, settings),
        generator.io.launch());
  }

  private void kernel() {
    List<Datum> held = dice.below(150) == 0 ? crowd() : List.of();
    idiom(focus);
    idiom(focus);
    switch (dice.below(10)) {
      case 0, 1, 2, 3 -> statements(10);
      case 4 -> rounds();
      case 5 -> {
        statements(2);
        exchange();
        maze(0);
        exchange();
      }
      default -> {
        maze(1);
        if (dice.percent(20)) {
          earlyReturn();
        }
        statements(2);
      }
    }
    held.forEach(io::output);
  }

  private void exchange() {
    if (accesses != null) {
      accesses.exchange();
    }
  }

  private void earlyReturn() {
    String leave = code.newName("leave");
    String stay = code.newName("stay");
    code.add("br ", pool.pick(IrType.I1), ", label %", leave, ", label %", stay);
    code.startBlock(leave);
    code.add("ret void");
    code.startBlock(stay);
  }

  /** More values than there are registers, which stay live to the end. */
  private List<Datum> crowd() {
    boolean uniform = dice.percent(50);
    IrType quad = Dice.shaped(IrType.I32, 4);
    return Stream.generate(() -> io.input(quad, uniform))
        .limit(uniform ? 40 : 60 + dice.below(80))
        .toList();
  }

  private void statements(int count) {
    for (int done = 0; done < count; done++) {
      pool.restricted(dice.percent(uniformPercent), this::statement);
    }
  }

  private void statement() {
    if (accesses != null && dice.percent(memoryPercent)) {
      accesses.any();
      return;
    }
    Idioms.Idiom idiom = dice.percent(10) ? focus : dice.pick(Idioms.ALL);
    idiom(idiom.conditions().contains("rare") && dice.percent(80) ? Idioms.ALL.getFirst() : idiom);
  }

  private void idiom(Idioms.Idiom idiom) {
    Datum result = new Instance(idiom.conditions(), dice, code, pool).write(idiom.expression());
    boolean isExact = !idiom.conditions().contains("inexact");
    if (isExact) {
      pool.add(result);
    }
    if (!isExact || dice.percent(85)) {
      io.output(result);
    }
  }

  private void maze(int depth) {
    pool.restricted(
        dice.percent(uniformPercent),
        () -> {
          Runnable body =
              () -> {
                statements(dice.below(3));
                if (depth > 0 && dice.percent(12)) {
                  maze(depth - 1);
                }
              };
          new Maze(dice, code, pool).write(body).forEach(io::output);
          // Values from inside a loop, which work-items leave at different times.
          List<Datum> visible = pool.values();
          for (int count = 0; count < 2; count++) {
            io.output(visible.get(Math.max(0, visible.size() - 1 - dice.below(12))));
          }
        });
  }

  /** A loop that the whole group goes round together, with barriers in it. */
  private void rounds() {
    String label = code.newName("round");
    Datum counter = new Datum(code.newName("%count"), IrType.I32, true);
    IrType type = dice.type();
    Datum carried = new Datum(code.newName("%carried"), type, false);
    var counterLine =
        new StringJoiner(", ", "  " + counter.text() + " = phi i32 ", "")
            .add("[ 0, %" + code.block() + " ]");
    var carriedLine =
        new StringJoiner(", ", "  " + carried.text() + " = phi " + type + " ", "")
            .add("[ " + pool.pick(type).text() + ", %" + code.block() + " ]");
    code.add("br label %", label);
    code.startBlock(label);
    code.addOpen(counterLine);
    code.addOpen(carriedLine);
    pool.add(counter);
    pool.add(carried);
    statements(2);
    exchange();
    if (dice.percent(50)) {
      maze(0);
    }
    carriedLine.add("[ " + pool.pick(type).text() + ", %" + code.block() + " ]");
    Datum next = code.binary("add", counter, 1);
    counterLine.add("[ " + next.text() + ", %" + code.block() + " ]");
    String after = code.newName("after");
    code.add(
        "br ",
        code.compare("icmp ult", next, Code.constant(IrType.I32, 3)),
        ", label %",
        label,
        ", label %",
        after);
    code.startBlock(after);
    io.output(carried);
  }
}
