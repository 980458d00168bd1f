package dev.lowtide.polyglot;

import com.oracle.truffle.api.InstrumentInfo;
import com.oracle.truffle.api.TruffleLanguage;
import java.util.function.BooleanSupplier;

/**
 * Truffle's CPU sampler attaches to no node, so it has to be asked whether it is running. Most
 * embedders do not have its jar, so its class is named only as text.
 */
final class Sampler {
  private static final String SERVICE = "com.oracle.truffle.tools.profiler.CPUSampler";

  private Sampler() {}

  /** Tells whether the engine's sampler is collecting. */
  static BooleanSupplier of(TruffleLanguage.Env env) {
    InstrumentInfo instrument = env.getInstruments().get("cpusampler");
    return instrument == null ? () -> false : () -> isCollecting(env, instrument);
  }

  private static boolean isCollecting(TruffleLanguage.Env env, InstrumentInfo instrument) {
    try {
      Class<?> service = Class.forName(SERVICE);
      return (Boolean) service.getMethod("isCollecting").invoke(env.lookup(instrument, service));
    } catch (ReflectiveOperationException e) {
      return false; // Another class loader has it.
    }
  }
}
