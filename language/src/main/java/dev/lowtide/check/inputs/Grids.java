package dev.lowtide.check.inputs;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.WorkItemIntrinsic;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Size3;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses grids for a kernel. Work-items that could not tell each other apart would only race. */
final class Grids {
  static final int LARGEST_GROUP = 256;

  private static final int[] GROUP_SIZES = {64, 1, 7, 256, 16, 100, 2, 32, 3, 128, 4, 65, 8};
  private static final int SMALLEST_TILE = 8;
  private static final int OFFSET_RARITY = 5;
  private static final int LARGEST_OFFSET = 100;
  private static final Pattern GROUP_RANGE = Pattern.compile("\\d+, *(\\d{1,9})");

  private final IrFunction kernel;
  private final ParameterUse use;
  private final Pins pins;
  private final boolean hasLanes;
  private final int largest;

  /** The groups that the kernel's arrays in local memory, or its strides, seem to be made for. */
  private final List<Size3> tiles = new ArrayList<>();

  private int made;

  /** With {@code hasLanes}, work-items differ in their inputs even if they read no id. */
  Grids(IrFunction kernel, ParameterUse use, Pins pins, boolean hasLanes) {
    this.kernel = kernel;
    this.use = use;
    this.pins = pins;
    this.hasLanes = hasLanes;
    this.largest = largestGroup(kernel);
    Reach.functions(kernel).stream()
        .flatMap(Reach::instructions)
        .flatMap(instruction -> instruction.operands().stream())
        .flatMap(Grids::globals)
        .filter(global -> global.addressSpace() == AddressSpace.LOCAL)
        .distinct()
        .forEach(global -> addTiles(global.valueType()));
    if (tiles.isEmpty()) {
      Reach.functions(kernel).stream()
          .flatMap(Reach::instructions)
          .mapToInt(Grids::strideOfId)
          .filter(stride -> stride >= SMALLEST_TILE)
          .distinct()
          .forEach(side -> tiles.add(new Size3(side, use.dimensions() > 1 ? side : 1, 1)));
    }
    tiles.removeIf(tile -> tile.product() < 1 || tile.product() > largest);
  }

  static int largestGroup(IrFunction kernel) {
    Matcher range =
        GROUP_RANGE.matcher(kernel.attributes().getOrDefault("amdgpu-flat-work-group-size", ""));
    return range.matches()
        ? Math.clamp(Integer.parseInt(range.group(1)), 1, LARGEST_GROUP)
        : LARGEST_GROUP;
  }

  private static Stream<GlobalVariable> globals(IrValue value) {
    return switch (value) {
      case GlobalVariable global -> Stream.of(global);
      case Constant.Expression expression -> expression.operands().stream().flatMap(Grids::globals);
      default -> Stream.empty();
    };
  }

  /** The constant in {@code (id + 1) * 16} and the like, or 0. It is often the side of a group. */
  private static int strideOfId(Instruction instruction) {
    if (!(instruction.operation() instanceof Operation.IntBinary binary
        && instruction.operand(1) instanceof Constant.IntConstant constant
        && isId(instruction.operand(0)))) {
      return 0;
    }
    int number = constant.value().min(BigInteger.valueOf(LARGEST_GROUP + 1)).intValue();
    return switch (binary.opcode()) {
      case MUL -> number;
      case SHL -> number < Short.SIZE ? 1 << number : 0;
      default -> 0;
    };
  }

  private static boolean isId(IrValue value) {
    IrValue rest = value;
    while (rest instanceof Instruction step
        && (step.operation() instanceof Operation.Cast
            || (step.operation() instanceof Operation.IntBinary
                && step.operand(1) instanceof Constant))) {
      rest = step.operand(0);
    }
    WorkItemIntrinsic query = rest instanceof Instruction call ? WorkItemIntrinsic.of(call) : null;
    return query != null
        && (query.kind() == WorkItemIntrinsic.Kind.GROUP_ID
            || (query.kind() == WorkItemIntrinsic.Kind.LOCAL_ID && query.dimension() > 0));
  }

  /** An array has an element or two for each work-item, and perhaps padding or a border. */
  private void addTiles(IrType type) {
    if (!(type instanceof IrType.ArrayType(IrType element, int length))) {
      return;
    }
    if (element instanceof IrType.ArrayType(_, int width)) {
      int side = Math.min(width, length);
      tiles.addAll(
          List.of(
              new Size3(width, length, 1),
              new Size3(side, side, 1),
              new Size3(side - 2, side - 2, 1)));
    } else if (use.dimensions() > 1) {
      int side = (int) Math.sqrt(length);
      tiles.addAll(List.of(new Size3(side, side, 1), new Size3(length, 1, 1)));
    } else {
      tiles.addAll(
          List.of(
              new Size3(length, 1, 1), new Size3(length / 2, 1, 1), new Size3(length - 2, 1, 1)));
    }
  }

  /** Whether every grid has one work-item. */
  boolean isSingle() {
    GridSpec given = pins.grid();
    return (given != null && pins.hasGlobal())
        ? given.global().product() == 1
        : use.dimensions() == 0 && !hasLanes;
  }

  boolean varies() {
    return !isSingle() && !pins.hasGlobal();
  }

  GridSpec next(Random random) {
    GridSpec given = pins.grid();
    if (given != null && pins.hasGlobal()) {
      return given;
    }
    List<Integer> required = kernel.requiredGroupSize();
    Size3 local = given == null ? null : given.local();
    int dimensions =
        Math.max(required.isEmpty() ? use.dimensions() : 3, given == null ? 1 : given.dimensions());
    if (local == null) {
      local =
          required.isEmpty()
              ? group(random)
              : new Size3(required.get(0), required.get(1), required.get(2));
    }
    int[] global = new int[3];
    int groups = Math.min(1 + random.nextInt(3), local.product() <= 16 ? 3 : 2);
    for (int d = 0; d < 3; d++) {
      global[d] = local.get(d) * (use.reads(WorkItemIntrinsic.Kind.GROUP_ID, d) ? groups : 1);
      groups = random.nextInt(4) == 0 || d > 0 ? 1 + random.nextInt(2) : groups;
    }
    return new GridSpec(
        dimensions,
        new Size3(global[0], global[1], global[2]),
        local,
        given == null ? offset(dimensions, random) : given.offset());
  }

  /** Now and then there is one, if the kernel can see it. Else its addition would never show. */
  private Size3 offset(int dimensions, Random random) {
    if (!use.reads(WorkItemIntrinsic.Kind.IMPLICIT_ARGUMENT_POINTER, 0)
        || use.dimensions() == 0
        || random.nextInt(OFFSET_RARITY) > 0) {
      return Size3.ZERO;
    }
    IntUnaryOperator first = d -> d < dimensions ? 1 + random.nextInt(LARGEST_OFFSET) : 0;
    return new Size3(first.applyAsInt(0), first.applyAsInt(1), first.applyAsInt(2));
  }

  private Size3 group(Random random) {
    int turn = made++;
    Size3 shape =
        !tiles.isEmpty() && turn % 2 == 0
            ? tiles.get(turn / 2 % tiles.size())
            : shape(GROUP_SIZES[turn / (tiles.isEmpty() ? 1 : 2) % GROUP_SIZES.length], random);
    return new Size3(
        hasIds(0) || hasLanes ? shape.x() : 1,
        hasIds(1) ? shape.y() : 1,
        hasIds(2) ? shape.z() : 1);
  }

  private boolean hasIds(int dimension) {
    return use.reads(WorkItemIntrinsic.Kind.LOCAL_ID, dimension);
  }

  /** Square more often than not, as kernels of two dimensions tend to expect. */
  private Size3 shape(int size, Random random) {
    int room = Math.min(size, largest);
    int z = hasIds(2) ? Math.min(room, 1 << random.nextInt(3)) : 1;
    if (hasIds(1) && random.nextInt(3) > 0) {
      int side = (int) Math.sqrt((double) room / z);
      return new Size3(side, side, z);
    }
    int y = hasIds(1) ? Math.min(room / z, 1 << random.nextInt(3)) : 1;
    return new Size3(room / y / z, y, z);
  }
}
