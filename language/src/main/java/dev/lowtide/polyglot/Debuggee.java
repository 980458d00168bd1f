package dev.lowtide.polyglot;

import com.oracle.truffle.api.source.Source;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.polyglot.instrument.GuestFault;
import dev.lowtide.polyglot.instrument.Mirror;
import dev.lowtide.polyglot.instrument.Outline;
import dev.lowtide.polyglot.instrument.Sources;
import dev.lowtide.polyglot.instrument.Subject;
import dev.lowtide.polyglot.instrument.WatchedLaunch;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.graalvm.polyglot.Context;

/**
 * A launch of a program that is no context's own, which can be run in one under Truffle's debugger.
 */
public final class Debuggee {
  private final Build build;
  private final BoundLaunch bound;
  private final Subject subject;
  private final RunOptions options;
  private final boolean showsMachineCode;

  /**
   * Builds the program.
   *
   * @param showsMachineCode whether to step through the disassembly. An object has nothing else.
   * @throws InputException if the program or the launch is wrong
   */
  public Debuggee(Build build, Launch launch, boolean showsMachineCode, RunOptions options) {
    this.build = build;
    this.options = options;
    bound = build.bind(launch);
    this.showsMachineCode = showsMachineCode || build.isMachineCode();
    subject =
        this.showsMachineCode
            ? Subject.ofMachineCode(build, bound.kernel(), LowtideLanguage.ID)
            : Subject.ofSource(
                build, bound.kernel(), new Sources(textOf(build), build.name()), true);
  }

  /** An editor cannot open bitcode, so its text goes without a path. */
  private static Source textOf(Build build) {
    String text = build.sourceText().orElseGet(build::irText);
    return build.name().toLowerCase(Locale.ROOT).endsWith(".bc")
        ? Source.newBuilder(LowtideLanguage.ID, text, build.name()).build()
        : Sources.ofFile(LowtideLanguage.ID, build.name(), text);
  }

  public Outline outline() {
    return subject.outline();
  }

  /**
   * For lines of the disassembly, those of the program that they were made for, each as {@code
   * FILE:LINE}.
   */
  public SortedMap<Integer, List<String>> origins() {
    SortedMap<Integer, List<String>> origins = new TreeMap<>();
    if (showsMachineCode) {
      build
          .load(kernel())
          .stepped()
          .origins()
          .forEach(
              (line, places) ->
                  origins.put(
                      line,
                      places.stream()
                          .flatMap(place -> build.ownSourceLine(place).stream())
                          .map(place -> place.file() + ":" + place.line())
                          .distinct()
                          .toList()));
    }
    return origins;
  }

  public String kernel() {
    return bound.kernel();
  }

  public Grid grid() {
    return bound.grid();
  }

  /** A launch that starts from the initial buffers. */
  public WatchedLaunch newLaunch() {
    return new WatchedLaunch(subject, bound, fault -> fault.withPlaces(build::atSourceLine));
  }

  /**
   * Runs one of those, and gives its fault if it has one. What it prints goes to the context's
   * output when it ends, unless it is given up or the context is cancelled.
   */
  public Optional<KernelFault> run(Context context, WatchedLaunch launch) {
    AtomicReference<RuntimeException> failure = new AtomicReference<>();
    var body =
        new Procedure(
            "the launch",
            _ -> {
              var printed = new StringBuilder();
              try {
                launch.run(
                    new Mirror(LowtideLanguage.current(), subject.outline()),
                    options,
                    printed::append);
              } catch (WatchedLaunch.GivenUp | CancellationException e) {
                return false;
              } catch (GuestFault e) {
                failure.set(e.fault());
              } catch (KernelFault | InputException e) {
                failure.set(e);
              }
              LowtideLanguage.currentContext().print(printed.toString());
              return true;
            });
    context.initialize(LowtideLanguage.ID);
    context.asValue(body).executeVoid();
    if (failure.get() instanceof InputException refusal) {
      throw refusal;
    }
    return Optional.ofNullable((KernelFault) failure.get());
  }

  public boolean showsMachineCode() {
    return showsMachineCode;
  }
}
