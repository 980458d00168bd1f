package dev.lowtide.polyglot;

import dev.lowtide.check.Checker;
import dev.lowtide.check.Evidence;
import dev.lowtide.check.Extent;
import dev.lowtide.check.Finding;
import dev.lowtide.check.FunctionCheck;
import dev.lowtide.check.Outcome;
import dev.lowtide.check.Search;
import dev.lowtide.check.inputs.Wrappers;
import dev.lowtide.check.prove.Prover;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.polyglot.instrument.Sequence;
import dev.lowtide.run.Build;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What a source evaluates to. Its members are its kernels. Its own functions start with one {@code
 * $} and are not listed; a kernel whose name starts with {@code $} gets another, so none collide.
 */
final class ModuleObject extends Structure {
  private final LowtideContext context;
  private final SharedProgram program;

  ModuleObject(LowtideContext context, SharedProgram program, List<IrFunction> kernels) {
    super("module " + SharedProgram.nameOf(program.start().getSource()));
    this.context = context;
    this.program = program;
    for (IrFunction kernel : kernels) {
      var callable = new Kernel(context, program, kernel);
      put(
          kernel.name().startsWith("$") ? "$" + kernel.name() : kernel.name(),
          new Procedure("kernel " + kernel.name(), callable::launcher));
    }
    define("$assembly", 0, _ -> program.with(null, Build::assembly));
    define("$object", 0, _ -> Bytes.readOnly("an ELF object", program.with(null, Build::object)));
    define("$buffer", 1, given -> BufferObject.of(given, context, program.start()));
    define(
        "$check",
        1,
        given ->
            judge("$check", given, (function, checker) -> function.run(checker, Search.DEFAULT)));
    define("$prove", 1, given -> judge("$prove", given, this::prove));
  }

  private void define(String name, int mostArguments, Function<List<Object>, Object> body) {
    putUnlisted(
        name,
        new Procedure(
            name,
            arguments -> {
              if (arguments.size() > mostArguments) {
                throw new LowtideException(
                    name
                        + " takes "
                        + (mostArguments == 0
                            ? "no arguments"
                            : "at most " + mostArguments + " argument"),
                    program.start());
              }
              return body.apply(arguments);
            }));
  }

  private Outcome prove(FunctionCheck function, Checker checker) {
    return new Prover(function, checker, context.runOptions(), Search.DEFAULT)
        .run(Prover.DEFAULT_TIMEOUT)
        .outcome();
  }

  /** Gives the verdict on one function, or on all. */
  private Object judge(
      String member, List<Object> arguments, BiFunction<FunctionCheck, Checker, Outcome> method) {
    Optional<String> chosen =
        arguments.stream()
            .findFirst()
            .map(
                name ->
                    Foreign.text(name)
                        .orElseThrow(
                            () ->
                                new LowtideException(
                                    member
                                        + " takes a function's name, not "
                                        + Foreign.describe(name),
                                    program.start())));
    return program.with(
        null,
        build -> {
          Function<String, Object> check =
              name -> {
                var function = new FunctionCheck(build, name);
                Checker checker = function.newChecker(context.runOptions());
                return verdict(name, build, method.apply(function, checker));
              };
          return chosen
              .map(check)
              .orElseGet(
                  () ->
                      new Sequence(
                          Wrappers.roots(build.module()).stream()
                              .map(IrFunction::name)
                              .map(check)
                              .toList()));
        });
  }

  /** With the members of a line of {@code check --json}. */
  static Structure verdict(String name, Build build, Outcome outcome) {
    Finding finding = outcome.finding();
    Evidence evidence = outcome.checker().evidence();
    Extent extent = outcome.extent();
    var dropped = new Structure(evidence.dropped().toString());
    evidence.dropped().forEach(dropped::put);
    String verdict = finding.verdict().id();
    String detail = build.atSourceLines(finding.message());
    return new Structure(
            name
                + ": "
                + build.gpu().id()
                + ": "
                + verdict
                + (detail.isEmpty() ? "" : "\n" + detail))
        .put("name", name)
        .put("target", build.gpu().id())
        .put("verdict", verdict)
        .put("stage", finding.stage())
        .put("rule", finding.rule())
        .put("detail", detail)
        .put("launches", evidence.launches())
        .put("dropped", dropped)
        .put("bytes", evidence.bytes())
        .put("coverage", extent.share())
        .put("lines_not_run", new Sequence(extent.linesNotRun()))
        .put("rules_not_fired", new Sequence(outcome.checker().idleRules()))
        .put("notes", new Sequence(evidence.notes()));
  }
}
