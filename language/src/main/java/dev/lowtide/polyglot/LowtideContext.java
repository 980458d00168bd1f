package dev.lowtide.polyglot;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.device.Call;
import dev.lowtide.run.device.Signature;
import dev.lowtide.run.device.SpareArrays;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** What one polyglot context has to itself: its options, its permissions and its spare memory. */
final class LowtideContext {
  private final TruffleLanguage.Env env;
  private final Configuration configuration;
  private final RunOptions runOptions;
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();
  private final InteropValues values;
  private final ContextTools tools;
  private final BooleanSupplier isSampled;
  private final SpareArrays spare = new SpareArrays();

  LowtideContext(TruffleLanguage.Env env) {
    this.env = env;
    values = new InteropValues(env);
    tools = new ContextTools(env);
    isSampled = Sampler.of(env);
    configuration = LanguageOptions.configuration(env.getOptions());
    runOptions = LanguageOptions.forRun(env.getOptions());
  }

  Configuration configuration() {
    return configuration;
  }

  ContextTools tools() {
    return tools;
  }

  boolean isSampled() {
    return isSampled.getAsBoolean();
  }

  RunOptions runOptions() {
    return runOptions;
  }

  /** Writes what a kernel printed to the context's standard output. */
  void print(String text) {
    try {
      env.out().write(text.getBytes(StandardCharsets.UTF_8));
      env.out().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void requireProcesses(String tool, SourceSection place) {
    if (!env.isCreateProcessAllowed()) {
      throw new LowtideException(
          "this needs "
              + tool
              + ", and the context may not create processes; see Context.Builder.allowCreateProcess",
          place);
    }
  }

  /** Logs a warning, the first time that it is given. */
  void warn(String message) {
    if (warnings.add(message)) {
      env.getLogger("").warning(message);
    }
  }

  InteropValues values() {
    return values;
  }

  /** Checks a launch's values, and copies the arrays among them. */
  Call call(Signature signature, List<Object> arguments) {
    Call call = signature.read(arguments, values, spare);
    call.warnings().forEach(this::warn);
    return call;
  }
}
