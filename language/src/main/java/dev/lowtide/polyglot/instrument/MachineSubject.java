package dev.lowtide.polyglot.instrument;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.GlobalId;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.run.Build;
import dev.lowtide.run.SteppedCode;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A kernel on the emulator. An instruction of the disassembly is a statement, and a register a
 * variable.
 */
final class MachineSubject extends Subject {
  private static final SourceType.Scalar MASK =
      new SourceType.Scalar("ulong", 8, SourceType.Kind.BITS);

  private final SteppedCode code;
  private final Outline outline;
  private final Map<Integer, Outline.Spot> spots = new HashMap<>();
  private final List<String> parameters;

  MachineSubject(Build build, String kernel, String language) {
    code = build.load(kernel).stepped();
    parameters =
        build.isMachineCode()
            ? List.of()
            : build.module().function(kernel).orElseThrow().parameters().stream()
                .map(Parameter::name)
                .toList();
    Source text = Source.newBuilder(language, code.disassembly(), build.name() + ".s").build();
    var builder = new Outline.Builder();
    for (int line : code.lines()) {
      SourceSection statement = Sources.line(text, line);
      spots.put(line, builder.add(kernel, kernel, statement, statement));
    }
    outline = builder.build();
  }

  @Override
  public Outline outline() {
    return outline;
  }

  @Override
  KernelExecutor executorFor(WatchedLaunch launch) {
    return launch.around(
        code.drivenBy(
            turn -> {
              List<GlobalId> items = turn.workItems();
              WaveStrand strand =
                  launch
                      .waiting(items.getFirst(), WaveStrand.class)
                      .orElseGet(() -> new WaveStrand(turn, items, launch));
              strand.turn = turn;
              launch.runTurn(strand);
            }));
  }

  private final class WaveStrand extends Strand {
    private final List<GlobalId> items;
    private final WatchedLaunch launch;
    private SteppedCode.Turn turn;
    private Outline.@Nullable Spot spot;

    WaveStrand(SteppedCode.Turn turn, List<GlobalId> items, WatchedLaunch launch) {
      this.turn = turn;
      this.items = items;
      this.launch = launch;
    }

    @Override
    void arrive() {
      if (turn.isRunning()) {
        spot = spots.get(turn.line());
      } else if (turn.hasEnded()) {
        spot = null;
      }
    }

    @Override
    void step() {
      turn.step();
      arrive();
    }

    @Override
    int depth() {
      return spot == null ? 0 : 1;
    }

    @Override
    Outline.Spot spotAt(int depth) {
      return requireNonNull(spot);
    }

    @Override
    boolean isWaiting() {
      return !turn.isRunning() && !turn.hasEnded();
    }

    /** An instruction that is next twice has jumped to itself. */
    @Override
    @Nullable Object landing() {
      return spot;
    }

    @Override
    List<GlobalId> workItems() {
      return items;
    }

    @Override
    long activeLanes() {
      return turn.exec();
    }

    @Override
    SequencedMap<String, Supplier<Datum>> variables(int depth) {
      SequencedMap<String, Supplier<Datum>> variables = new LinkedHashMap<>();
      variables.put("exec", () -> Datum.of(MASK, turn.exec()));
      turn.registers()
          .forEach(
              (name, lanes) ->
                  variables.put(
                      name,
                      () ->
                          lanes.length == 1
                              ? Datum.of(Types.INT, lanes[0])
                              : Datum.arrayOf(Types.INT, name, MemorySegment.ofArray(lanes))));
      if (turn.localMemory().byteSize() > 0) {
        variables.put("$lds", () -> Datum.arrayOf(Types.INT, "local memory", turn.localMemory()));
      }
      launch
          .buffers()
          .forEach(
              (index, buffer) -> {
                String name = index < parameters.size() ? parameters.get(index) : "";
                variables.putIfAbsent(
                    name.matches("[A-Za-z_].*") ? name : WatchedLaunch.nameOfArgument(index),
                    () -> buffer);
              });
      return variables;
    }
  }
}
