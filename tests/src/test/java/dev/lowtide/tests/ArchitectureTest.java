package dev.lowtide.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies go one way, and the three executors share no arithmetic. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.lowtide")
          .that(JavaClass.Predicates.resideOutsideOfPackage("dev.lowtide.tests.."));

  @ParameterizedTest
  @CsvSource({
    "base, base",
    "launch, base",
    "ir, base",
    "parser, base ir",
    "tools, base ir",
    "library, base ir parser",
    "prepare, base ir library",
    "reference, base ir launch",
    "dag, base",
    "nodes, base dag",
    "rewrite, base dag nodes",
    "evaluate, base dag launch",
    "translate, base ir library prepare dag nodes target.amdgpu",
    "machine, base",
    "target.amdgpu, base dag nodes",
    "target.si, base dag nodes machine target.amdgpu",
    "target.r600, base dag nodes machine target.amdgpu",
    "emulator, emulator",
    "inputs, base ir launch",
    "rules, rules",
    "check, base ir launch inputs reference dag evaluate rewrite pipeline run",
    "polyglot, base ir launch inputs pipeline run check",
    "explain, base launch dag rewrite evaluate machine run check ir",
    "launcher, api"
  })
  void aPackageUsesOnly(String name, String allowed) {
    classes()
        .that()
        .resideInAPackage("dev.lowtide." + name + "..")
        .should()
        .onlyDependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(packages(name + " " + allowed))
                .or(JavaClass.Predicates.resideOutsideOfPackage("dev.lowtide..")))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "emulator, run",
    "reference, run check reduce",
    "tools, run api",
    "run, check reduce fuzz explain api polyglot",
    "api, launcher polyglot"
  })
  void aPackageIsUsedOnlyBy(String name, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(name + " " + users))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(name))
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.lowtide.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  private static String[] packages(String names) {
    return Stream.of(names.split(" ", -1))
        .map(name -> "dev.lowtide." + name + "..")
        .toArray(String[]::new);
  }
}
