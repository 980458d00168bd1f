package dev.lowtide.check.inputs;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Shader;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.check.inputs.Filler.Style;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Printf;
import dev.lowtide.ir.ShaderPorts;
import dev.lowtide.ir.Shaders;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.Contents;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A seeded series of launches for one kernel. It is told what came of each, and varies those that
 * were defined or reached new code, so that it finds the launches that the kernel is meant for.
 */
public final class LaunchGenerator {
  /** How the values of one argument are made. */
  private record Choice(Style style, long seed) {}

  /** All that a launch is made from. There is a choice for each parameter. */
  private record Recipe(GridSpec grid, List<Choice> choices, long elements) {}

  /** What the pointers to local memory share. */
  static final int LOCAL_BYTES = 16 << 10;

  private static final int FIRST_ELEMENTS = 1024;
  private static final int GROWTH = 16;
  private static final int LARGEST_BUFFER = 4 << 20;

  /** Buffers that are this large are slow, and are given up if they do not help so many times. */
  private static final int MANY_ELEMENTS = 1 << 17;

  private static final int LARGE_TRIES = 8;
  private static final int CONSTANT_ALIGNMENT = 128;
  private static final int MOST_CONSTANTS = 4096;

  /**
   * The style of each launch in turn. Long sums of edge values are all NaN, so mild ones come too.
   */
  private static final List<Style> STYLES =
      List.of(
          Style.FITTING,
          Style.EDGES,
          Style.HINTS,
          Style.EDGES,
          Style.CLOSE,
          Style.ODD_EDGES,
          Style.NEAR_HINTS,
          Style.EDGES,
          Style.SMALL,
          Style.EDGES,
          Style.ODD_EDGES);

  /** For a value that decides an address, a loop's length or a branch. */
  private static final List<Style> DECIDING_STYLES =
      List.of(
          Style.FITTING,
          Style.FITTING,
          Style.ASCENDING,
          Style.SMALL,
          Style.SMALL,
          Style.HINTS,
          Style.NEAR_HINTS);

  private final IrFunction kernel;
  private final List<Parameter> parameters;
  private final DataLayout layout;
  private final ParameterUse use;
  private final Hints hints;
  private final Grids grids;
  private final Pins pins;
  private final Random random;
  private final @Nullable Shader shader;
  private final SortedMap<ShaderPort, IrType> ports;

  /** Recipes that were defined and wrote something, or that reached new code. */
  private final List<Recipe> parents = new ArrayList<>();

  /** Recipes that reached new code, but were at fault. */
  private final List<Recipe> leads = new ArrayList<>();

  private @Nullable Recipe last;
  private @Nullable Recipe retry;
  private boolean lastWasWasted;
  private boolean seeksCode;
  private long elements = FIRST_ELEMENTS;
  private int largeTries;
  private int made;

  public LaunchGenerator(IrFunction kernel, Gpu gpu, long seed, Pins pins) {
    this.kernel = kernel;
    this.parameters = Printf.ownParameters(kernel);
    this.pins = pins;
    this.layout = new DataLayout(gpu);
    this.use = new ParameterUse(kernel);
    this.hints = new Hints(kernel, use);
    this.shader = Shaders.of(kernel, gpu);
    this.ports = ShaderPorts.of(kernel, gpu);
    // The lanes of a shader can have inputs of their own, if they do not race for memory.
    boolean hasLanes =
        shader != null
            && !use.writesSharedMemory()
            && shader.inputs().stream().anyMatch(input -> input.isUsed() && !input.isScalar());
    this.grids = new Grids(kernel, use, pins, hasLanes);
    this.random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Whether each launch has one work-item. */
  public boolean isSingle() {
    return grids.isSingle();
  }

  /** Whether values in its buffers decide where the kernel writes. */
  public boolean scatters() {
    return use.scatters();
  }

  /** Whether one launch can differ from another. */
  public boolean varies() {
    return grids.varies()
        || parameters.stream().anyMatch(own -> !pins.arguments().containsKey(own.index()))
        || ports.keySet().stream().anyMatch(port -> !port.isOutput());
  }

  /** Adds constants that the compiled code compares with. Floats are {@link Double}s. */
  public void alsoTry(List<Number> constants) {
    hints.addFromCode(constants);
  }

  /** While this is on, every other launch takes the constants that the kernel compares with. */
  public void seekMissedCode(boolean isOn) {
    seeksCode = isOn;
  }

  public Launch next() {
    Recipe recipe = retry != null ? retry : choose();
    retry = null;
    last = recipe;
    return launch(recipe);
  }

  /**
   * Takes note of what came of the last launch.
   *
   * @param fault the reference's, if there was one
   * @param wrote whether the kernel wrote anything
   * @param isNew whether it reached code that no compared launch had
   */
  public void learn(KernelFault.@Nullable Kind fault, boolean wrote, boolean isNew) {
    Recipe recipe = requireNonNull(last);
    lastWasWasted = fault != null || !wrote;
    if (fault == null && (wrote || isNew)) {
      parents.add(recipe);
      if (isNew) {
        parents.addAll(List.of(recipe, recipe));
        leads.clear();
      }
      elements = wrote && isNew ? Math.max(elements, recipe.elements()) : elements;
    } else if (fault == KernelFault.Kind.OUT_OF_BOUNDS && mayGrow(recipe, isNew)) {
      retry = new Recipe(recipe.grid(), recipe.choices(), GROWTH * recipe.elements());
    } else if (fault != null && isNew) {
      leads.add(recipe);
    }
  }

  private boolean mayGrow(Recipe recipe, boolean isNew) {
    boolean isTame =
        parameters.stream()
            .allMatch(
                own -> !use.steers(own) || recipe.choices().get(own.index()).style().isTame());
    return isTame
        && recipe.elements() < LARGEST_BUFFER
        && (GROWTH * recipe.elements() < MANY_ELEMENTS || (isNew && largeTries++ < LARGE_TRIES));
  }

  private Recipe choose() {
    Style style = STYLES.get(made++ % STYLES.size());
    if (seeksCode && made % 2 == 0) {
      List<Choice> hinted =
          parameters.stream().map(_ -> new Choice(Style.HINTS, random.nextLong())).toList();
      return new Recipe(grids.next(random), hinted, elements);
    }
    if (!leads.isEmpty() && random.nextInt(3) == 0) {
      return varied(pick(leads), pick(List.of(Style.FITTING, Style.ASCENDING, Style.SMALL)));
    }
    if (!parents.isEmpty() && random.nextInt(4) < (lastWasWasted ? 3 : 1)) {
      return varied(pick(parents), style);
    }
    return new Recipe(
        grids.next(random), parameters.stream().map(own -> choice(own, style)).toList(), elements);
  }

  /** New data in the same frame: of the grid and the deciding values, at most one changes. */
  private Recipe varied(Recipe parent, Style style) {
    List<Parameter> deciding = parameters.stream().filter(this::decides).toList();
    int changed = random.nextInt(deciding.size() + 2);
    List<Choice> choices = new ArrayList<>();
    for (Parameter own : parameters) {
      boolean stays = deciding.contains(own) && deciding.indexOf(own) != changed;
      choices.add(stays ? parent.choices().get(own.index()) : choice(own, style));
    }
    return new Recipe(
        changed == deciding.size() ? grids.next(random) : parent.grid(),
        choices,
        parent.elements());
  }

  private boolean decides(Parameter parameter) {
    boolean isSize = parameter.type() instanceof IrType.IntType && use.guards(parameter);
    return isSize || use.steers(parameter);
  }

  private Choice choice(Parameter parameter, Style style) {
    boolean isHinted = style == Style.HINTS || style == Style.NEAR_HINTS;
    boolean differs =
        decides(parameter)
            && style != Style.FITTING
            && random.nextInt(4) < (isHinted ? 1 : isSingle() ? 2 : 3);
    return new Choice(differs ? pick(DECIDING_STYLES) : style, random.nextLong());
  }

  private <T> T pick(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }

  private Launch launch(Recipe recipe) {
    GridSpec grid = recipe.grid();
    int items = (int) Math.min(grid.global().product(), LARGEST_BUFFER);
    NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>(pins.arguments());
    for (Parameter own : parameters) {
      Choice choice = recipe.choices().get(own.index());
      var filler =
          new Filler(layout, kernel.location(), grid, choice.style(), hints.of(own), choice.seed())
              .aligning(use.isByteOffset(own));
      arguments.computeIfAbsent(
          own.index(),
          _ ->
              ImageInputs.of(kernel, own, grid, new Random(choice.seed()))
                  .orElseGet(() -> argument(own, items, recipe.elements(), filler)));
    }
    // An output starts with values too, so that a zero which is not written shows.
    ports.forEach(
        (port, element) -> {
          Style style = port.isOutput() ? Style.SMALL : pick(STYLES);
          int count = port.isOutput() ? items : (int) Math.min(recipe.elements(), MOST_CONSTANTS);
          var filler =
              new Filler(layout, kernel.location(), grid, style, List.of(), random.nextLong());
          arguments.computeIfAbsent(port.key(), _ -> filler.buffer(element, count));
        });
    return new Launch(
        kernel.name(), kernel.location(), kernel.name(), grid, arguments, List.of(), false);
  }

  private ArgumentSpec argument(Parameter parameter, int items, long elements, Filler filler) {
    if (shader != null && !Shaders.takesMemory(parameter.type())) {
      boolean isShared = items == 1 || shader.inputs().get(parameter.index()).isScalar();
      return isShared ? filler.value(parameter.type()) : filler.buffer(parameter.type(), items);
    }
    if (ShaderPorts.constantBuffer(parameter.type(), layout.gpu()) >= 0) {
      return new ArgumentSpec(
          ArgumentSpec.Kind.VALUE,
          new ArrayType(ScalarType.UINT, 1, 1),
          Contents.repeating(new long[] {CONSTANT_ALIGNMENT * random.nextLong(16)}),
          kernel.location());
    }
    IrType pointee = parameter.attributes().pointee();
    if (pointee != null || !(parameter.type() instanceof IrType.PointerType pointer)) {
      return filler.value(pointee != null ? pointee : parameter.type());
    }
    if (pointer.addressSpace() == AddressSpace.LOCAL) {
      long sharers = parameters.stream().filter(other -> other.type().equals(pointer)).count();
      var type = new ArrayType(ScalarType.UINT, 4, (int) Math.max(1, LOCAL_BYTES / 16 / sharers));
      return new ArgumentSpec(ArgumentSpec.Kind.LOCAL, type, Contents.ZEROS, kernel.location());
    }
    IrType element =
        layout.allocationSize(use.element(parameter)) == 0 ? IrType.I32 : use.element(parameter);
    long wanted = Math.max(elements, 2L * items);
    return filler.buffer(
        element, (int) Math.clamp(LARGEST_BUFFER / layout.allocationSize(element), 1, wanted));
  }
}
