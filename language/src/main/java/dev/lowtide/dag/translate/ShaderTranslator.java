package dev.lowtide.dag.translate;

import dev.lowtide.backend.amdgpu.DotProductNode;
import dev.lowtide.backend.amdgpu.PackHalvesNodeGen;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.Shader;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.ExportNode;
import dev.lowtide.dag.nodes.control.InputNode;
import dev.lowtide.dag.nodes.control.ReturnNode;
import dev.lowtide.ir.Export;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Translates a shader's parameters and its result, and the intrinsics that shaders bring. */
final class ShaderTranslator {
  private ShaderTranslator() {}

  /** Reads the parameters; the members of a struct are read where they are used. */
  static void receive(Translation translation, IrFunction function, Shader shader) {
    for (Parameter parameter : function.parameters()) {
      if (!parameter.type().isAggregate()) {
        translation.define(parameter, input(translation, shader, parameter, 0, parameter.type()));
      }
    }
  }

  /** Rebuilds the part of a parameter at an offset from its registers. */
  static Value input(
      Translation translation, Shader shader, Parameter parameter, long offset, IrType part) {
    Builder b = translation.builder();
    Shader.Input input = shader.inputs().get(parameter.index());
    ValueType type = translation.type(part);
    if (!input.isUsed()) {
      return b.undefined(type);
    }
    int first = (int) input.fields().stream().filter(field -> field.offset() < offset).count();
    int size = Math.ceilDiv(type.bits(), 32);
    IntFunction<Value> element =
        lane -> {
          List<Value> registers =
              IntStream.range(first + lane * size, first + (lane + 1) * size)
                  .mapToObj(
                      register ->
                          b.leaf(
                              new InputNode(parameter.index(), register, input.isScalar()),
                              ValueType.I32))
                  .toList();
          return part.scalar().equals(IrType.BFLOAT)
              ? b.truncate(b.shiftRight(registers.getFirst(), type.bits()), type.element())
              : joined(b, registers, type.element());
        };
    return type.isVector() ? b.vector(type.lanes(), element) : element.apply(0);
  }

  private static Value joined(Builder b, List<Value> registers, ValueType type) {
    if (type.isFloat() && type.bits() == 16) {
      return b.floatResize(b.bitcast(registers.getFirst(), ValueType.F32), type);
    }
    Value whole =
        switch (registers.size()) {
          case 1 -> registers.getFirst();
          case 2 -> b.pair(registers.get(0), registers.get(1));
          default -> b.bitcast(b.vector(registers), ValueType.integer(32 * registers.size()));
        };
    return b.bitcast(b.truncate(whole, type.asInteger()), type);
  }

  /** Splits the operands of a {@code ret} among the registers of the result. */
  static void leave(Translation translation, Instruction exit, Shader shader) {
    Builder b = translation.builder();
    List<Value> registers = new ArrayList<>();
    for (IrValue operand : exit.operands()) {
      Value value = translation.value(operand);
      for (int lane = 0; lane < value.type().lanes(); lane++) {
        Value element = value.type().isVector() ? b.element(value, lane) : value;
        int size = Math.ceilDiv(element.bits(), 32);
        ValueType container = ValueType.integer(32 * size);
        Value whole =
            switch (shader.result().get(registers.size()).fill()) {
              case JUNK -> b.anyExtend(b.bitsOf(element), container);
              case ZEROS -> b.zeroExtend(b.bitsOf(element), container);
              case SIGN -> b.signExtend(b.bitsOf(element), container);
              case FLOAT -> b.bitsOf(b.floatResize(element, ValueType.F32));
              case BELOW -> b.shiftLeft(b.anyExtend(element, container), element.bits());
            };
        for (int dword = 0; dword < size; dword++) {
          registers.add(b.truncate(b.shiftRight(whole, 32 * dword), ValueType.I32));
        }
      }
    }
    translation.addEffect(new ReturnNode().on(b, translation.chain(), registers));
  }

  static void export(IntrinsicCall call, Export export) {
    Translation translation = call.translation();
    Builder b = translation.builder();
    requireGpu(call, export.gpu());
    boolean onSi = export.gpu() == Gpu.SI;
    List<Value> dwords = new ArrayList<>();
    List<Integer> swizzle = new ArrayList<>();
    for (int component = 0; component < (export.isCompressed() ? 2 : 4); component++) {
      Integer operand = export.dwords().get(component);
      swizzle.add(onSi && operand == null ? ExportNode.MASKED : dwords.size());
      if (!onSi || operand != null) {
        dwords.add(
            b.bitcast(
                onSi && operand != null ? call.operand(operand) : b.element(call.x(), component),
                ValueType.I32));
      }
    }
    int flags = call.instruction().operands().size() - 2;
    var destination =
        new ExportNode.Destination(
            export.port(),
            export.code(),
            export.isCompressed(),
            onSi && call.immediate(flags) != 0,
            onSi && call.immediate(flags + 1) != 0);
    translation.addEffect(new ExportNode(destination, swizzle).on(b, translation.chain(), dwords));
  }

  static Value dotProduct(Builder b, IntrinsicCall call) {
    requireGpu(call, Gpu.R600);
    List<Value> factors =
        IntStream.range(0, 8)
            .mapToObj(index -> b.element(call.operand(index / 4), index % 4))
            .toList();
    return b.make(new DotProductNode(), List.of(ValueType.F32), factors).result();
  }

  static Value packHalves(Builder b, IntrinsicCall call) {
    requireGpu(call, Gpu.SI);
    return b.bitcast(
        b.make(PackHalvesNodeGen.create(), ValueType.I32, call.x(), call.y()), call.type());
  }

  static void requireGpu(IntrinsicCall call, Gpu gpu) {
    if (call.translation().builder().target().gpu() != gpu) {
      throw call.translation().unsupported("the intrinsic " + call.call().callee());
    }
  }
}
