/** Runs R600 and SI machine code. */
@SuppressWarnings("module") // The module that it exports to is built after this one.
module dev.lowtide.emulator {
  requires org.graalvm.truffle;
  requires static jdk.incubator.vector;
  requires static org.jspecify;

  exports dev.lowtide.emulator to
      dev.lowtide.language;
  exports dev.lowtide.emulator.arithmetic to
      dev.lowtide.language;
  exports dev.lowtide.emulator.engine to
      dev.lowtide.language;
  exports dev.lowtide.emulator.expression to
      dev.lowtide.language;
}
