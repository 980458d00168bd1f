package dev.lowtide.polyglot;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.ProvidedTags;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.ExecutableNode;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import dev.lowtide.polyglot.instrument.ExpressionNode;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.options.OptionDescriptors;
import org.jspecify.annotations.Nullable;

/** LLVM IR and OpenCL C as a polyglot language. Contexts on one engine share compiled kernels. */
@TruffleLanguage.Registration(
    id = LowtideLanguage.ID,
    name = "Lowtide",
    implementationName = "Lowtide",
    interactive = false,
    defaultMimeType = LowtideLanguage.IR,
    characterMimeTypes = {LowtideLanguage.IR, LowtideLanguage.OPENCL},
    fileTypeDetectors = LowtideLanguage.ByExtension.class,
    contextPolicy = TruffleLanguage.ContextPolicy.SHARED)
@ProvidedTags({
  StandardTags.RootTag.class,
  StandardTags.RootBodyTag.class,
  StandardTags.StatementTag.class
})
public final class LowtideLanguage extends TruffleLanguage<LowtideContext> {
  public static final String ID = "lowtide";
  static final String IR = "text/x-llvm";
  static final String OPENCL = "text/x-opencl-src";

  private static final ContextReference<LowtideContext> CONTEXT =
      ContextReference.create(LowtideLanguage.class);

  private static final LanguageReference<LowtideLanguage> LANGUAGE =
      LanguageReference.create(LowtideLanguage.class);

  /** The name under which Truffle's debugger has a breakpoint's condition parsed. */
  private static final String CONDITION = "breakpoint condition";

  /**
   * Whether any tool has looked at the engine's code. Until then, a launch need not ask who watches
   * it.
   */
  private volatile boolean hasMetTools;

  /** Lets {@code Source.findLanguage} know our files. */
  public static final class ByExtension implements TruffleFile.FileTypeDetector {
    @Override
    public @Nullable String findMimeType(TruffleFile file) {
      String name = String.valueOf(file.getName()).toLowerCase(Locale.ROOT);
      return name.endsWith(".ll") ? IR : name.endsWith(".cl") ? OPENCL : null;
    }

    @Override
    public @Nullable Charset findEncoding(TruffleFile file) {
      return null;
    }
  }

  /** Evaluates a source. The engine keeps this node, and so the builds, for all of its contexts. */
  private static final class Evaluation extends RootNode {
    private final LowtideLanguage language;
    private final Source source;
    private final Map<Configuration, SharedProgram> programs = new ConcurrentHashMap<>();

    Evaluation(LowtideLanguage language, Source source) {
      super(language);
      this.language = language;
      this.source = source;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return load(CONTEXT.get(this));
    }

    @TruffleBoundary
    ModuleObject load(LowtideContext context) {
      SharedProgram program =
          programs.computeIfAbsent(
              context.configuration(), chosen -> new SharedProgram(source, chosen, this));
      // Another context may have run the tools already, which gives this one no right to the
      // result.
      program.outsideTool().ifPresent(tool -> context.requireProcesses(tool, program.start()));
      return new ModuleObject(context, program, program.kernels());
    }

    @Override
    protected void prepareForInstrumentation(Set<Class<?>> tags) {
      language.hasMetTools = true;
    }

    @Override
    public String getName() {
      return source.getName();
    }
  }

  /** The language of the context that this thread is in. */
  static LowtideLanguage current() {
    return LANGUAGE.get(null);
  }

  static LowtideContext currentContext() {
    return CONTEXT.get(null);
  }

  boolean hasMetTools() {
    return hasMetTools;
  }

  @Override
  protected void finalizeContext(LowtideContext context) {
    context.tools().endAll();
  }

  @Override
  protected ExecutableNode parse(InlineParsingRequest request) {
    Source source = request.getSource();
    return new ExpressionNode(
        this, source.getCharacters().toString(), source.getName().equals(CONDITION));
  }

  @Override
  protected LowtideContext createContext(Env env) {
    return new LowtideContext(env);
  }

  @Override
  protected CallTarget parse(ParsingRequest request) {
    var evaluation = new Evaluation(this, request.getSource());
    evaluation.load(CONTEXT.get(null)); // Context.parse reports syntax errors too.
    return evaluation.getCallTarget();
  }

  @Override
  protected OptionDescriptors getOptionDescriptors() {
    return new LanguageOptionsOptionDescriptors();
  }

  @Override
  protected boolean isThreadAccessAllowed(Thread thread, boolean singleThreaded) {
    return true;
  }
}
