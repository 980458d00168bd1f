package dev.lowtide.pipeline;

import dev.lowtide.dag.rewrite.Legality;
import dev.lowtide.dag.rewrite.RewriteDriver;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The phases of the DAG, in order. */
public enum Phase {
  BUILD("build", _ -> {}),
  COMBINE("combine", driver -> driver.combine(Legality.NONE)),
  LEGALIZE_TYPES("legalize-types", driver -> driver.legalize(Legality.TYPES)),
  COMBINE_TYPES("combine-types", driver -> driver.combine(Legality.TYPES)),
  LEGALIZE("legalize", driver -> driver.legalize(Legality.OPERATIONS)),
  COMBINE_LEGAL("combine-legal", driver -> driver.combine(Legality.OPERATIONS));

  public static final Phase LAST = COMBINE_LEGAL;

  private final String id;

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
  private final Consumer<RewriteDriver> work;

  Phase(String id, Consumer<RewriteDriver> work) {
    this.id = id;
    this.work = work;
  }

  /**
   * The phase with an {@link #id}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Phase named(String id) {
    List<String> ids = Stream.of(values()).map(Phase::id).toList();
    if (!ids.contains(id)) {
      throw new IllegalArgumentException(
          "no phase is named '" + id + "'; there are " + String.join(", ", ids));
    }
    return values()[ids.indexOf(id)];
  }

  /** The name that reports use. */
  public String id() {
    return id;
  }

  void run(RewriteDriver driver) {
    work.accept(driver);
  }
}
