package dev.lowtide.pipeline;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.r600.R600BackEnd;
import dev.lowtide.backend.r600.R600Target;
import dev.lowtide.backend.si.SiBackEnd;
import dev.lowtide.backend.si.SiTarget;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.GraphVerifier;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteDriver;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.dag.rewrite.RuleBook;
import dev.lowtide.dag.translate.KernelTranslator;
import dev.lowtide.dag.translate.LibraryRules;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.prepare.Preparation;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The compiler for one GPU. It keeps no state between kernels, so threads may share it. */
public final class Compiler {
  private static final Map<Gpu, Compiler> COMPILERS = new ConcurrentHashMap<>();

  private final TargetLowering target;
  private final RuleBook rules;
  private final List<Rewrite> userRules;
  private final Function<Stream<Graph>, MachineCode> backEnd;

  private Compiler(
      TargetLowering target,
      Function<Stream<Graph>, MachineCode> backEnd,
      List<Rewrite> userRules,
      Comparator<Rewrite> unstated) {
    this.target = target;
    this.backEnd = backEnd;
    this.userRules = userRules;
    rules =
        new RuleBook(
            Stream.concat(target.ruleClasses().stream(), Stream.of(LibraryRules.class)).toList(),
            userRules,
            unstated);
  }

  /** The compiler for a GPU, with its own rules. */
  public static Compiler of(Gpu gpu) {
    return COMPILERS.computeIfAbsent(
        gpu,
        _ ->
            switch (gpu) {
              case SI ->
                  new Compiler(new SiTarget(), SiBackEnd::compile, List.of(), Rewrite.BY_NAME);
              case R600 ->
                  new Compiler(new R600Target(), R600BackEnd::compile, List.of(), Rewrite.BY_NAME);
            });
  }

  /** This compiler with a user's rules. */
  public Compiler with(List<Rewrite> userRules) {
    return new Compiler(target, backEnd, userRules, Rewrite.BY_NAME);
  }

  /**
   * This compiler with another order for the rules that state none, which must make no difference.
   */
  public Compiler withUnstatedOrder(Comparator<Rewrite> order) {
    return new Compiler(target, backEnd, userRules, order);
  }

  /** The names of the user's rules, without those of ours that are changed to make way for them. */
  public List<String> userRules() {
    return userRules.stream().filter(rule -> rule.source() != null).map(Rewrite::name).toList();
  }

  /** Every rule, by name. */
  public List<Rewrite> rules() {
    return rules.all(RuleCatalog.ofNodes(target.gpu()));
  }

  /** Compiles a DAG that has been through every phase. */
  public MachineCode compile(Graph lowered) {
    return backEnd.apply(Stream.of(lowered));
  }

  /** Compiles some of a module's kernels into one object. */
  public MachineCode compile(IrModule module, List<IrFunction> kernels) {
    return backEnd.apply(
        kernels.stream().map(kernel -> lower(module, kernel, Phase.LAST, RewriteLog.unlimited())));
  }

  /** A kernel's DAG after a phase, or as far as the log's fuel lasts. */
  public Graph lower(IrModule module, IrFunction kernel, Phase last, RewriteLog log) {
    return lower(module, kernel, last, log, _ -> {});
  }

  /** The same, showing the DAG to {@code afterPhase} on the way. */
  public Graph lower(
      IrModule module, IrFunction kernel, Phase last, RewriteLog log, Consumer<Graph> afterPhase) {
    return lower(module, kernel, List.copyOf(EnumSet.range(Phase.BUILD, last)), log, afterPhase);
  }

  /**
   * The same through any list of phases. To run one twice shows whether it ends at a fixed point.
   */
  public Graph lower(
      IrModule module,
      IrFunction kernel,
      List<Phase> phases,
      RewriteLog log,
      Consumer<Graph> afterPhase) {
    GraphEditor editor =
        KernelTranslator.translate(
            Preparation.prepare(module, kernel, target.gpu()), module, target);
    GraphVerifier.verify(editor.graph());
    RewriteDriver driver = new RewriteDriver(editor, rules, log);
    for (Phase phase : phases) {
      log.enter(phase.id());
      phase.run(driver);
      afterPhase.accept(editor.graph());
    }
    return editor.graph();
  }
}
