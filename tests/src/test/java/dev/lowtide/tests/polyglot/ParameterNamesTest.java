package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.OutsideTools;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;

/** An error about an argument of OpenCL C has the name that the source gives it. */
class ParameterNamesTest {
  @Test
  void aWrongArgumentIsNamed() {
    OutsideTools.requireOpenCl();
    try (Context context = Kernels.context("lowtide").build()) {
      Value launcher =
          context
              .eval(Kernels.source("k.cl", "kernel void k(global int *total) { *total = 1; }"))
              .getMember("k")
              .execute(1);
      String message =
          assertThrows(PolyglotException.class, () -> launcher.execute(7)).getMessage();
      assertTrue(message.contains("%total"), message);
    }
  }
}
