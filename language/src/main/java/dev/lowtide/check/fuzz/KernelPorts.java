package dev.lowtide.check.fuzz;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.inputs.EdgeValues;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.Size3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A generated kernel's arguments and launch. Each work-item has a row of inputs and a row of
 * outputs, and each value that is read or written gets a place of its own in them.
 */
final class KernelPorts implements Ports {
  private static final IrType GLOBAL = new IrType.PointerType(AddressSpace.GLOBAL);
  private static final IrType CONSTANT = new IrType.PointerType(AddressSpace.CONSTANT);
  private static final DataLayout LAYOUT = new DataLayout(Gpu.SI);
  private static final SourceLocation NOWHERE = SourceLocation.startOf("<fuzz>");
  private static final int ROW_ALIGNMENT = 16;
  private static final int MAX_VALUE_PARAMETERS = 10;

  private record Field(int offset, IrType type) {}

  /** The places that have been given out in a row. */
  private static final class Row {
    final List<Field> fields = new ArrayList<>();
    int end;

    int take(IrType type, int alignment) {
      int offset = (int) DataLayout.alignUp(end, alignment);
      fields.add(new Field(offset, type));
      end = offset + (int) LAYOUT.storeSize(type);
      return offset;
    }

    int size() {
      return (int) DataLayout.alignUp(Math.max(end, 1), ROW_ALIGNMENT);
    }
  }

  final int groupSize;
  final Datum localId;
  final Datum globalId;
  private final int groups;
  private final Gpu gpu;
  private final Dice dice;
  private final Code code;
  private final Row inputs = new Row();
  private final Row outputs = new Row();
  private final Row constants = new Row();
  private final Row shared = new Row();
  private final List<Datum> valueParameters = new ArrayList<>();
  private final StringJoiner rowPointers = new StringJoiner("\n");

  KernelPorts(Gpu gpu, Dice dice, Code code) {
    this.gpu = gpu;
    this.dice = dice;
    this.code = code;
    groupSize = dice.pick(List.of(7, 16, 24, 24, 32, 32, 36, 64, 70));
    groups = groupSize < 36 ? 2 : 1;
    Datum id = query(gpu == Gpu.SI ? "amdgcn.workitem.id.x" : "r600.read.tidig.x");
    localId = new Datum(id.text(), IrType.I32, false);
    Datum group = query(gpu == Gpu.SI ? "amdgcn.workgroup.id.x" : "r600.read.tgid.x");
    Datum size =
        dice.percent(10) && gpu == Gpu.R600
            ? query("r600.read.local.size.x")
            : Code.constant(IrType.I32, groupSize);
    globalId = code.binary("add", code.binary("mul", group, size), localId);
    code.addOpen(rowPointers);
    // Offsets near the limits of the instructions' immediate fields.
    constants.end = dice.percent(10) ? dice.pick(List.of(1000, 4080, 65520)) : 0;
    inputs.end = dice.percent(3) ? 4064 : 0;
  }

  Datum query(String intrinsic) {
    return code.call(IrType.I32, intrinsic, List.of(), List.of());
  }

  /** llc has no fences on R600. */
  void barrier() {
    if (gpu == Gpu.R600) {
      code.call(IrType.VOID, "r600.group.barrier", List.of(), List.of());
      return;
    }
    code.add("fence syncscope(\"workgroup\") release");
    code.call(IrType.VOID, "amdgcn.s.barrier", List.of(), List.of());
    code.add("fence syncscope(\"workgroup\") acquire");
  }

  /** The type that holds a value in memory without padding bits. */
  static IrType stored(IrType type) {
    int bits = Datum.bits(type);
    boolean fits = bits % 8 == 0 && (type.lanes() == 1 || Integer.bitCount(bits) == 1);
    return fits
        ? type
        : type.withScalar(new IrType.IntType(Math.max(8, Integer.highestOneBit(bits) * 2)));
  }

  /** Mostly the type's own. */
  private int alignment(IrType type) {
    int natural = Math.min(LAYOUT.alignment(type), ROW_ALIGNMENT);
    return dice.percent(92) ? natural : Math.min(natural, 1 << dice.below(3));
  }

  @Override
  public Datum input(IrType type, boolean uniform) {
    IrType stored = stored(type);
    int alignment = alignment(stored);
    Datum value;
    if (!uniform) {
      value = code.load(stored, inputPlace(stored, alignment), alignment);
    } else if (valueParameters.size() < MAX_VALUE_PARAMETERS && dice.percent(50)) {
      value = new Datum(code.newName("%argument"), stored, true);
      valueParameters.add(value);
    } else {
      Datum place =
          code.offset(new Datum("%constants", CONSTANT, true), constants.take(stored, alignment));
      value = code.load(stored, place, alignment);
    }
    return code.cast("trunc", value, type);
  }

  /** A pointer to edge values of a type, in the work-item's own row. */
  Datum inputPlace(IrType type, int alignment) {
    return code.offset(new Datum("%input", GLOBAL, false), inputs.take(type, alignment));
  }

  Datum outputPlace(IrType type, int alignment) {
    return code.offset(new Datum("%output", GLOBAL, false), outputs.take(type, alignment));
  }

  /** A place that all work-items share, with an element for each of them if {@code each}. */
  Datum sharedPlace(IrType element, boolean each) {
    IrType type = new IrType.ArrayType(element, each ? groups * groupSize : 1);
    return code.offset(
        new Datum("%shared", GLOBAL, true), shared.take(type, LAYOUT.alignment(element)));
  }

  @Override
  public void output(Datum value) {
    Datum wide = code.cast(dice.pick("zext|sext"), value, stored(value.type()));
    int alignment = alignment(wide.type());
    code.store(wide, outputPlace(wide.type(), alignment), alignment);
  }

  @Override
  public String module() {
    rowPointers.add(
        "  %%input = getelementptr [%d x i8], %s %%inputs, %s"
            .formatted(inputs.size(), GLOBAL, globalId));
    rowPointers.add(
        "  %%output = getelementptr [%d x i8], %s %%outputs, %s"
            .formatted(outputs.size(), GLOBAL, globalId));
    String head =
        "define amdgpu_kernel void @k(%s %%outputs, %s %%inputs, %s %%shared, %s %%constants%s)%s"
            .formatted(
                GLOBAL,
                GLOBAL,
                GLOBAL,
                CONSTANT,
                valueParameters.stream()
                    .map(parameter -> ", " + parameter)
                    .collect(Collectors.joining()),
                dice.percent(15)
                    ? " \"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\""
                    : "");
    return code.module(gpu.triple(), head);
  }

  @Override
  public Launch launch() {
    int items = groups * groupSize;
    byte[] pattern = new byte[outputs.size() * items];
    Arrays.fill(pattern, (byte) 0x5a);
    List<ArgumentSpec> arguments = new ArrayList<>();
    for (byte[] bytes :
        List.of(pattern, filled(inputs, items), filled(shared, 1), filled(constants, 1))) {
      var type = new dev.lowtide.launch.ArrayType(ScalarType.UINT, 1, bytes.length / 4);
      arguments.add(new ArgumentSpec(ArgumentSpec.Kind.BUFFER, type, _ -> bytes.clone(), NOWHERE));
    }
    for (Datum parameter : valueParameters) {
      byte[] bytes = new byte[(int) LAYOUT.allocationSize(parameter.type())];
      fill(bytes, 0, parameter.type(), false);
      var type = new dev.lowtide.launch.ArrayType(ScalarType.UCHAR, 1, bytes.length);
      arguments.add(new ArgumentSpec(ArgumentSpec.Kind.VALUE, type, _ -> bytes.clone(), NOWHERE));
    }
    NavigableMap<Integer, ArgumentSpec> byIndex = new TreeMap<>();
    arguments.forEach(argument -> byIndex.put(byIndex.size(), argument));
    var grid = new GridSpec(1, new Size3(items, 1, 1), new Size3(groupSize, 1, 1), Size3.ZERO);
    return new Launch("k", NOWHERE, "k", grid, byIndex, List.of(), false);
  }

  private byte[] filled(Row row, int count) {
    byte[] bytes = new byte[row.size() * count];
    for (int start = 0; start < bytes.length; start += row.size()) {
      // Some faults need all operands at an extreme together.
      boolean extreme = dice.percent(20);
      for (Field field : row.fields) {
        fill(bytes, start + field.offset(), field.type(), extreme);
      }
    }
    return bytes;
  }

  private void fill(byte[] bytes, int offset, IrType type, boolean extreme) {
    if (type.memberCount() == 0) {
      EdgeValues.write(
          bytes, offset, Datum.bits(type) / 8, extreme ? dice.extreme(type) : dice.edge(type));
    }
    for (int index = 0; index < type.memberCount(); index++) {
      fill(bytes, offset + (int) LAYOUT.offset(type, index), type.member(index), extreme);
    }
  }
}
