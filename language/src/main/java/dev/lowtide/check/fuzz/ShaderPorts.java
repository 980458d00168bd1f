package dev.lowtide.check.fuzz;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.IrType;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.Size3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * A generated shader's parameters and exports. Every value comes and goes in dwords. Once all the
 * dwords are given out, inputs are read again and outputs are left out.
 */
final class ShaderPorts implements Ports {
  private static final SourceLocation NOWHERE = SourceLocation.startOf("<fuzz>");
  private static final IrType FLOAT = new IrType.FloatType(32);
  private static final IrType REGISTER = Dice.shaped(IrType.I32, 4);
  private static final IrType COLOUR = Dice.shaped(FLOAT, 4);
  private static final int MOST_DWORDS = 40;

  private final Gpu gpu;
  private final Dice dice;
  private final Code code;
  private final String stage;
  private final int items;

  /** Of each dword, its value in each work-item. */
  private final List<int[]> varyings = new ArrayList<>();

  /** The same, of which only the first work-item's counts. */
  private final List<int[]> uniforms = new ArrayList<>();

  private int exports;

  ShaderPorts(Gpu gpu, Dice dice, Code code) {
    this.gpu = gpu;
    this.dice = dice;
    this.code = code;
    stage = dice.pick("vs|vs|ps|gs");
    items = dice.pick(List.of(7, 24, 64, 70));
  }

  @Override
  public Datum input(IrType type, boolean uniform) {
    if (type.lanes() > 1) {
      Datum vector = new Datum("poison", type, true);
      for (int lane = 0; lane < type.lanes(); lane++) {
        vector = insert(vector, input(type.scalar(), uniform), lane);
      }
      return vector;
    }
    int bits = Datum.bits(type);
    int count = Math.ceilDiv(bits, Integer.SIZE);
    int[][] values = new int[count][items];
    for (int item = 0; item < items; item++) {
      var value = dice.percent(20) ? dice.extreme(type) : dice.edge(type);
      for (int part = 0; part < count; part++) {
        values[part][item] = value.shiftRight(Integer.SIZE * part).intValue();
      }
    }
    IrType integer = new IrType.IntType(bits);
    Datum whole = code.resize("zext", dword(values[0], uniform), integer);
    for (int part = 1; part < count; part++) {
      Datum next = code.resize("zext", dword(values[part], uniform), integer);
      whole = code.binary("or", whole, code.binary("shl", next, Integer.SIZE * part));
    }
    return code.cast("bitcast", whole, type);
  }

  private Datum dword(int[] values, boolean uniform) {
    List<int[]> given = uniform ? uniforms : varyings;
    int index = given.size() < MOST_DWORDS ? given.size() : dice.below(MOST_DWORDS);
    if (index == given.size()) {
      given.add(values);
    }
    if (gpu == Gpu.SI) {
      return new Datum((uniform ? "%uniform" : "%varying") + index, IrType.I32, uniform);
    }
    if (!uniform) {
      return extract(new Datum("%varying" + index / 4, REGISTER, false), index % 4);
    }
    String place =
        "ptr addrspace(8) getelementptr (%s, ptr addrspace(8) null, i32 %d)"
            .formatted(REGISTER, index / 4);
    return extract(code.define(REGISTER, "load ", REGISTER, ", ", place), index % 4);
  }

  private Datum insert(Datum vector, Datum element, int lane) {
    return code.define(vector.type(), "insertelement ", vector, ", ", element, ", i32 ", lane);
  }

  private Datum extract(Datum vector, int lane) {
    return code.define(vector.type().scalar(), "extractelement ", vector, ", i32 ", lane);
  }

  @Override
  public void output(Datum value) {
    List<Datum> parts = new ArrayList<>();
    for (int lane = 0; lane < value.type().lanes(); lane++) {
      parts.addAll(asFloats(value.type().lanes() == 1 ? value : extract(value, lane)));
    }
    int targets = stage.equals("ps") ? 8 : 32;
    for (int first = 0; first < parts.size() && exports < targets; first += 4) {
      List<Datum> four = new ArrayList<>(parts.subList(first, Math.min(first + 4, parts.size())));
      while (four.size() < 4) {
        four.add(
            dice.pick(
                List.of(
                    four.getFirst(),
                    Code.constant(FLOAT, 0),
                    Code.constant(FLOAT, 1),
                    new Datum("undef", FLOAT, true))));
      }
      export(four, exports++);
    }
  }

  /** A float is converted, since the bits of a NaN are open. A double leaves a rest. */
  private List<Datum> asFloats(Datum scalar) {
    if (scalar.type() instanceof IrType.FloatType) {
      Datum near = code.resize("fpext", scalar, FLOAT);
      return scalar.bits() <= 32
          ? List.of(near)
          : List.of(
              near,
              code.resize(
                  "fpext",
                  code.binary("fsub", scalar, code.resize("fpext", near, scalar.type())),
                  FLOAT));
    }
    List<Datum> parts = new ArrayList<>();
    for (int shift = 0; shift < scalar.bits(); shift += Integer.SIZE) {
      Datum rest = shift == 0 ? scalar : code.binary("lshr", scalar, shift);
      parts.add(code.cast("bitcast", code.resize(dice.pick("zext|sext"), rest, IrType.I32), FLOAT));
    }
    return parts;
  }

  private void export(List<Datum> four, int target) {
    boolean isPixel = stage.equals("ps");
    if (gpu == Gpu.SI) {
      List<Datum> arguments =
          new ArrayList<>(List.of(number(isPixel ? target : 32 + target), number(0xf)));
      arguments.addAll(four);
      Datum no = new Datum("false", IrType.I1, true);
      arguments.addAll(List.of(no, no));
      code.call(IrType.VOID, "amdgcn.exp", List.of(FLOAT), arguments);
      return;
    }
    Datum colour = new Datum("poison", COLOUR, true);
    for (int lane = 0; lane < four.size(); lane++) {
      colour = insert(colour, four.get(lane), lane);
    }
    code.call(
        IrType.VOID,
        "r600.store.swizzle",
        List.of(),
        List.of(colour, number(target), number(isPixel ? 0 : 2)));
  }

  private static Datum number(int value) {
    return Code.constant(IrType.I32, value);
  }

  @Override
  public String module() {
    var parameters = new StringJoiner(", ", "define amdgpu_" + stage + " void @k(", ")");
    for (int index = 0; index < uniforms.size() && gpu == Gpu.SI; index++) {
      parameters.add("i32 inreg %uniform" + index);
    }
    for (int index = 0; index * dwordsOfVarying() < varyings.size(); index++) {
      parameters.add((gpu == Gpu.SI ? "i32" : REGISTER + " inreg") + " %varying" + index);
    }
    return code.module(gpu.triple(), parameters.toString());
  }

  private int dwordsOfVarying() {
    return gpu == Gpu.SI ? 1 : 4;
  }

  @Override
  public Launch launch() {
    NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>();
    for (int index = 0; index < uniforms.size() && gpu == Gpu.SI; index++) {
      arguments.put(index, rows(ArgumentSpec.Kind.VALUE, uniforms, index, 1, 1));
    }
    for (int first = 0; first < varyings.size(); first += dwordsOfVarying()) {
      arguments.put(
          arguments.size(),
          rows(ArgumentSpec.Kind.BUFFER, varyings, first, dwordsOfVarying(), items));
    }
    if (gpu == Gpu.R600 && !uniforms.isEmpty()) {
      arguments.put(
          ShaderPort.constantBuffer(0).key(),
          rows(ArgumentSpec.Kind.BUFFER, uniforms, 0, MOST_DWORDS, 1));
    }
    var size = new Size3(items, 1, 1);
    return new Launch(
        "k", NOWHERE, "k", new GridSpec(1, size, size, Size3.ZERO), arguments, List.of(), false);
  }

  /** A row for each of {@code count} work-items, with so many dwords from {@code first} on. */
  private static ArgumentSpec rows(
      ArgumentSpec.Kind kind, List<int[]> dwords, int first, int width, int count) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * width * count).order(ByteOrder.LITTLE_ENDIAN);
    for (int item = 0; item < count; item++) {
      for (int index = first; index < first + width; index++) {
        bytes.putInt(index < dwords.size() ? dwords.get(index)[item] : 0);
      }
    }
    byte[] filled = new byte[bytes.capacity()];
    bytes.get(0, filled);
    return new ArgumentSpec(
        kind, new ArrayType(ScalarType.UINT, 1, width * count), _ -> filled.clone(), NOWHERE);
  }
}
