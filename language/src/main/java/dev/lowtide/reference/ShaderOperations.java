package dev.lowtide.reference;

import dev.lowtide.base.Shader;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.ir.Export;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.ShaderPorts;
import dev.lowtide.ir.WaveIntrinsic;
import dev.lowtide.launch.ShaderArgument;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Translates what shaders add to IR. An input is a load, and an export or a returned value a store,
 * in the work-item's share of some memory of the launch.
 */
final class ShaderOperations {
  private ShaderOperations() {}

  /** Emits the steps that give a parameter that is no address its value. */
  static List<Scalar> receive(Assembler a, Parameter parameter) {
    Scalar pointer = a.fresh(64);
    a.emit(
        item -> {
          Memory memory = item.group().attachments().input(parameter.index());
          var input = (ShaderArgument.Input) item.dispatch().arguments().get(parameter.index());
          item.set(pointer.slot(), memory.base() + number(item) * input.stride(), memory);
        });
    return throughRegisters(
        a, parameter.type(), MemoryOperations.load(a, place(a, pointer), parameter.type()));
  }

  /** The lanes of a wave share an SGPR, which has the value of the first that lives. */
  static void leave(Assembler a, IrType type, List<Scalar> value, Shader shader) {
    MemoryOperations.store(a, share(a, ShaderPort.RESULT), type, throughRegisters(a, type, value));
    List<Shader.Field> shared = shader.result().stream().filter(Shader.Field::isScalar).toList();
    int size = (int) a.layout().allocationSize(type);
    a.emit(
        item -> {
          Memory memory = item.group().attachments().port(ShaderPort.RESULT);
          BitSet returned = item.group().returned();
          returned.set(item.localIndex());
          int wave = item.localIndex() / WaveIntrinsic.LANES * WaveIntrinsic.LANES;
          int group = (int) number(item) - item.localIndex();
          int first = returned.nextSetBit(wave);
          int end = first == item.localIndex() ? wave + WaveIntrinsic.LANES : item.localIndex() + 1;
          for (int lane = item.localIndex();
              lane >= 0 && lane < end;
              lane = returned.nextSetBit(lane + 1)) {
            for (Shader.Field field : shared) {
              memory.copyFrom(
                  memory,
                  (group + first) * size + field.offset(),
                  (group + lane) * size + field.offset(),
                  Math.ceilDiv(field.bits(), 8));
            }
          }
        });
  }

  /** A half or a bfloat travels as a float, so a NaN may come out as another. */
  private static List<Scalar> throughRegisters(Assembler a, IrType type, List<Scalar> value) {
    Iterator<Scalar> scalars = value.iterator();
    return Shapes.build(
        type,
        scalar ->
            scalar instanceof IrType.FloatType real && real.bits() == Short.SIZE
                ? a.onType(scalar).real(FloatFunction.CONVERT, Flags.NONE, scalars.next())
                : scalars.next());
  }

  /** Emits a call of one of the intrinsics of shaders, or gives null if it is none. */
  static @Nullable List<Scalar> translate(Assembler a, String name, List<List<Scalar>> operands) {
    Export export = Export.of(a.source());
    if (export != null) {
      if (export.gpu() != a.layout().gpu()) {
        throw a.unsupported("the intrinsic llvm." + name + " on " + a.layout().gpu().id());
      }
      export
          .dwords()
          .forEach(
              (dword, operand) ->
                  MemoryOperations.store(
                      a,
                      share(a, export.port()).plus(4L * dword),
                      a.source().operand(operand).type(),
                      operands.get(operand)));
      return List.of();
    }
    return switch (name) {
      case "r600.dot4" -> List.of(dotProduct(a, operands.get(0), operands.get(1)));
      case "amdgcn.cvt.pkrtz" ->
          operands.stream()
              .map(x -> a.real(FloatFunction.CONVERT_TOWARD_ZERO, Flags.NONE, 16, x))
              .toList();
      default -> null;
    };
  }

  private static Scalar dotProduct(Assembler a, List<Scalar> x, List<Scalar> y) {
    IntFunction<Scalar> product =
        lane -> a.real(FloatFunction.LEGACY_MULTIPLY, Flags.NONE, x.get(lane), y.get(lane));
    Scalar sum = product.apply(3);
    for (int lane = 2; lane >= 0; lane--) {
      sum = a.real(FloatFunction.ADD, Flags.NONE, product.apply(lane), sum);
    }
    return sum;
  }

  /**
   * A pointer into a constant buffer is an offset, so null is its start. Any other stays as it is.
   */
  static List<Scalar> resolve(Assembler a, IrType type, List<Scalar> pointer) {
    int buffer = ShaderPorts.constantBuffer(type, a.layout().gpu());
    if (buffer < 0) {
      return pointer;
    }
    ShaderPort port = ShaderPort.constantBuffer(buffer);
    Scalar start = a.fresh(64);
    a.emit(
        item -> {
          Memory memory = item.group().attachments().port(port);
          item.set(start.slot(), memory.base(), memory);
        });
    return List.of(MemoryOperations.advance(a, start, pointer.getFirst(), 1, 0));
  }

  private static Place share(Assembler a, ShaderPort port) {
    Scalar pointer = a.fresh(64);
    a.emit(
        item -> {
          Memory memory = item.group().attachments().port(port);
          long size =
              memory.kind() == Memory.Kind.BUFFER
                  ? memory.bytes().length / item.dispatch().grid().global().product()
                  : 0;
          item.set(pointer.slot(), memory.base() + number(item) * size, memory);
        });
    return place(a, pointer);
  }

  private static Place place(Assembler a, Scalar pointer) {
    return new Place(a.source(), pointer.slot(), 0, 1);
  }

  private static long number(WorkItem item) {
    return item.group().index() * item.dispatch().grid().local().product() + item.localIndex();
  }
}
