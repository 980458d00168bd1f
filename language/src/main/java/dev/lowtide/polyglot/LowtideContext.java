package dev.lowtide.polyglot;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.launch.RunOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one polyglot context has to itself: its options, its permissions and its spare memory. */
final class LowtideContext {
  private final TruffleLanguage.Env env;
  private final Configuration configuration;
  private final RunOptions runOptions;
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();

  /**
   * A fresh array costs as much as a copy, since the JVM clears it. So the last launch's are kept.
   */
  private final List<SoftReference<byte[]>> spare = new ArrayList<>();

  LowtideContext(TruffleLanguage.Env env) {
    this.env = env;
    configuration = LanguageOptions.configuration(env.getOptions());
    runOptions = LanguageOptions.forRun(env.getOptions());
  }

  Configuration configuration() {
    return configuration;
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

  /** The Java object that a value is, if it is one. */
  @Nullable Object asJava(Object value) {
    return env.isHostObject(value) ? env.asHostObject(value) : null;
  }

  /** An array with any contents. */
  synchronized byte[] allocate(int size) {
    for (Iterator<SoftReference<byte[]>> rest = spare.iterator(); rest.hasNext(); ) {
      byte[] bytes = rest.next().get();
      if (bytes != null && bytes.length == size) {
        rest.remove();
        return bytes;
      }
    }
    return new byte[size];
  }

  /** Takes back arrays that no kernel is using any more. */
  synchronized void recycle(List<byte[]> arrays) {
    spare.clear();
    arrays.forEach(bytes -> spare.add(new SoftReference<>(bytes)));
  }
}
