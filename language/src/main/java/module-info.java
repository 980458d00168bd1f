/** Compiles, runs and checks kernels for AMD's R600 and Southern Islands GPUs. */
module dev.lowtide.language {
  requires com.google.gson;
  requires dev.lowtide.emulator;
  requires org.graalvm.polyglot;
  requires org.graalvm.truffle;
  requires static org.jspecify;

  exports dev.lowtide.api;
  exports dev.lowtide.rules;

  provides com.oracle.truffle.api.provider.TruffleLanguageProvider with
      dev.lowtide.polyglot.LowtideLanguageProvider;
}
