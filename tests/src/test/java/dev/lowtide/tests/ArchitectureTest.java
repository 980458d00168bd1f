package dev.lowtide.tests;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.lowtide.api.Options;
import dev.lowtide.api.RuleInfo;
import dev.lowtide.dag.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Dependencies go one way, and the three executors share no arithmetic. */
class ArchitectureTest {
  private static final String ROOT = "dev.lowtide.";

  /**
   * Each part of the product, and the parts that it may use. A part is a package, with those below
   * it that have no line of their own.
   */
  private static final Map<String, Set<String>> USES =
      parts(
          """
          base:
          rules:
          term:
          emulator:
          launch:             base
          ir:                 base
          ir.debug:           base ir
          ir.parser:          base ir ir.debug
          ir.library:         base ir ir.parser
          ir.prepare:         base ir ir.library
          reference:          base ir launch
          dag:                base term
          dag.nodes:          base term dag
          dag.translate:      base ir ir.library ir.prepare dag dag.nodes backend.amdgpu
          dag.rewrite:        base dag dag.nodes
          dag.evaluate:       base dag launch
          backend.common:     base
          backend.amdgpu:     base term dag dag.nodes
          backend.si:         base dag dag.nodes backend.common backend.amdgpu
          backend.r600:       base term dag dag.nodes backend.common backend.amdgpu
          pipeline:           base ir ir.prepare dag dag.nodes dag.translate dag.rewrite \
                              backend.common backend.amdgpu backend.si backend.r600
          pipeline.userrules: base rules dag dag.nodes dag.rewrite backend.amdgpu
          run.tools:          base ir
          run:                base ir ir.debug ir.parser launch reference dag dag.rewrite dag.evaluate \
                              backend.common pipeline emulator run.tools
          run.device:         base ir launch check.inputs
          check.inputs:       base ir launch
          check:              base ir launch reference dag dag.rewrite dag.evaluate pipeline run \
                              run.tools check.inputs
          check.reduce:       base ir ir.parser launch reference run check
          check.fuzz:         base ir launch run check check.inputs check.reduce
          check.prove:        base term ir launch dag dag.nodes dag.rewrite backend.r600 run check \
                              check.inputs emulator check.prove.model check.prove.ir \
                              check.prove.wave
          check.prove.model:  base term ir launch check.inputs
          check.prove.ir:     base term ir check.prove.model
          check.prove.wave:   term emulator check.prove.model
          check.explain:      base ir launch dag dag.rewrite dag.evaluate backend.common run check
          api:                base ir launch dag dag.rewrite pipeline pipeline.userrules run \
                              run.device run.tools check check.inputs check.reduce check.fuzz \
                              check.explain check.prove polyglot debug
          polyglot:           base ir ir.debug launch reference pipeline run run.device run.tools \
                              check check.inputs check.prove
          debug:              base launch polyglot
          launcher:           api
          """);

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("package-info"))
          .importPackages("dev.lowtide")
          .that(JavaClass.Predicates.resideOutsideOfPackage("dev.lowtide.tests.."));

  @Test
  void aPartUsesOnlyWhatItsLineAllows() {
    List<String> forbidden =
        PRODUCT.stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(dependency -> !isAllowed(dependency))
            .map(Dependency::getDescription)
            .toList();
    assertEquals(List.of(), forbidden);
  }

  @Test
  void everyClassIsInAPartAndEveryPartHasClasses() {
    assertEquals(USES.keySet(), PRODUCT.stream().map(ArchitectureTest::partOf).collect(toSet()));
  }

  @Test
  void partsFormNoCycle() {
    SliceAssignment byPart =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return isOurs(type) ? SliceIdentifier.of(partOf(type)) : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "parts";
          }
        };
    slices().assignedFrom(byPart).should().beFreeOfCycles().check(PRODUCT);
  }

  /** A node class that gets its first rule must be added to {@code RuleCatalog}. */
  @Test
  void everyRuleIsListed() {
    Set<String> declared =
        PRODUCT.stream()
            .flatMap(type -> type.getMethods().stream())
            .flatMap(method -> method.tryGetAnnotationOfType(Rule.class).stream())
            .map(Rule::name)
            .collect(toCollection(TreeSet::new));
    assertEquals(
        List.copyOf(declared),
        RuleInfo.list(Options.defaults()).stream().map(RuleInfo::name).toList());
  }

  /** Editors and search tools hide a folder of that name, as Maven's output. */
  @Test
  void noPackageIsNamedTarget() {
    assertEquals(
        List.of(), List.copyOf(PRODUCT.that(JavaClass.Predicates.resideInAPackage("..target.."))));
  }

  private static boolean isAllowed(Dependency dependency) {
    if (!isOurs(dependency.getTargetClass())) {
      return true;
    }
    String user = partOf(dependency.getOriginClass());
    String used = partOf(dependency.getTargetClass());
    return user.equals(used) || USES.getOrDefault(user, Set.of()).contains(used);
  }

  private static boolean isOurs(JavaClass type) {
    return type.getPackageName().startsWith(ROOT);
  }

  private static String partOf(JavaClass type) {
    String name = type.getPackageName().substring(ROOT.length());
    while (!USES.containsKey(name) && name.contains(".")) {
      name = name.substring(0, name.lastIndexOf('.'));
    }
    return name;
  }

  private static Map<String, Set<String>> parts(String table) {
    Map<String, Set<String>> parts = new HashMap<>();
    for (String line : table.lines().toList()) {
      List<String> words = List.of(line.split("[: ]+", 0));
      parts.put(words.getFirst(), Set.copyOf(words.subList(1, words.size())));
    }
    return parts;
  }
}
