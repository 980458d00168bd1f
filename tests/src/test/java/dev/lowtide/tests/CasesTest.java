package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every launch that the project keeps gives its expected values on every executor. */
class CasesTest {
  @TestFactory
  Stream<DynamicTest> cases() {
    return FileTests.of("tests/cases", Configuration.ours());
  }

  /** Only {@code check} puts junk in unset registers. */
  @Test
  void aFreezeHoldsWhateverIsInARegister() {
    Cli result =
        Cli.run("check", Project.file("tests/cases/freeze_of_unset_register.ll"), "--json");
    assertEquals(List.of("match", "match"), result.expect(0).column("verdict"));
  }

  @TestFactory
  Stream<DynamicTest> operations() {
    return FileTests.of("tests/operations", Configuration.ours());
  }

  /** These are also right in llc, and show that IR of any triple is rewritten for it. */
  @TestFactory
  Stream<DynamicTest> launchStateAndExamples() {
    return Stream.of("tests/launches", "examples/saxpy.ll")
        .flatMap(folder -> FileTests.of(folder, Configuration.all()));
  }
}
