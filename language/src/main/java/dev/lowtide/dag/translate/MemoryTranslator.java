package dev.lowtide.dag.translate;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.Shader;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KernelLayout;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.memory.AtomicNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.ShaderPorts;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Translates parameters, address arithmetic and memory accesses. */
final class MemoryTranslator {
  /** The alignment of the argument block. */
  private static final int ARGUMENT_ALIGNMENT = 16;

  private final Translation translation;
  private final IrFunction function;
  private final boolean hsa;
  private final Map<IrValue, LaunchBlock> launchPointers = new HashMap<>();

  MemoryTranslator(Translation translation, IrFunction function, boolean hsa) {
    this.translation = translation;
    this.function = function;
    this.hsa = hsa;
  }

  /**
   * Reads the parameters in the first block; the members of a struct are read where they are used.
   */
  void loadParameters() {
    for (Parameter parameter : function.parameters()) {
      int offset = translation.placement().offset(parameter);
      if (parameter.attributes().has(Parameter.Kind.BYREF)) {
        defineArgumentPointer(parameter, offset);
      } else if (parameter.attributes().pointee() != null) {
        throw translation.unsupported("a kernel parameter that is byval or sret");
      } else if (!parameter.type().isAggregate()) {
        translation.define(parameter, argument(offset, translation.type(parameter.type())));
      }
    }
  }

  Value member(Parameter struct, List<Integer> indices) {
    long offset = 0;
    IrType type = struct.type();
    for (int index : indices) {
      offset += translation.dataLayout().offset(type, index);
      type = type.member(index);
    }
    Shader shader = translation.placement().shader();
    return shader != null
        ? ShaderTranslator.input(translation, shader, struct, offset, type)
        : argument(translation.placement().offset(struct) + (int) offset, translation.type(type));
  }

  private Value argument(int offset, ValueType type) {
    Builder b = translation.builder();
    if (offset % 4 != 0 && offset % 4 + type.bytes() <= 4) {
      Value field = b.shiftRight(argument(offset & -4, ValueType.I32), offset % 4 * 8);
      return b.bitcast(b.truncate(field, ValueType.integer(type.totalBits())), type);
    }
    Access access =
        new Access(
            b.target().argumentSpace(),
            type.bytes(),
            Integer.lowestOneBit(offset | ARGUMENT_ALIGNMENT),
            false);
    return b.load(b.entry(), argumentAddress(offset), access, type).result();
  }

  private Value argumentAddress(int offset) {
    Builder b = translation.builder();
    Space space = b.target().argumentSpace();
    return space == Space.PARAMETER
        ? b.i32(offset)
        : b.offset(
            b.launchValue(LaunchValue.ARGUMENT_POINTER, b.target().pointerType(space)), offset);
  }

  private void defineArgumentPointer(IrValue pointer, int offset) {
    Value address = argumentAddress(offset);
    if (address.type() != translation.type(pointer.type())) {
      throw translation.unsupported("a " + pointer.type() + " to the kernel's arguments");
    }
    translation.define(pointer, address);
    if (space(pointer) != translation.builder().target().argumentSpace()) {
      launchPointers.put(pointer, LaunchBlock.PARAMETERS);
    }
  }

  /** Translates a call that asks for the address of the arguments or the dispatch packet. */
  void launchPointer(Instruction call, WorkItemIntrinsic.Kind kind) {
    Builder b = translation.builder();
    ValueType type = translation.type(call.type());
    if (type != b.target().pointerType(Space.CONSTANT)) {
      throw translation.unsupported("a " + call.type() + " to the launch's data");
    }
    boolean hasPacket = b.target().argumentSpace() != Space.PARAMETER;
    if (kind == WorkItemIntrinsic.Kind.KERNARG_POINTER) {
      defineArgumentPointer(call, KernelLayout.firstArgumentOffset(b.target().gpu()));
    } else if (kind == WorkItemIntrinsic.Kind.IMPLICIT_ARGUMENT_POINTER && !hsa) {
      defineArgumentPointer(call, translation.placement().implicitOffset());
    } else if (kind == WorkItemIntrinsic.Kind.DISPATCH_POINTER && hasPacket) {
      translation.define(call, b.launchValue(LaunchValue.DISPATCH_POINTER, type));
    } else {
      translation.define(call, b.constant(type, 0));
      launchPointers.put(
          call,
          kind == WorkItemIntrinsic.Kind.DISPATCH_POINTER
              ? LaunchBlock.DISPATCH_PACKET
              : LaunchBlock.HIDDEN_ARGUMENTS);
    }
  }

  /** Refuses a pointer into a {@link LaunchBlock} where it would escape. */
  Value plain(IrValue source, Value value) {
    if (launchPointers.containsKey(source)) {
      throw translation.unsupported(
          "using the address of the launch's data for anything but loads");
    }
    return value;
  }

  /** The address in a pointer, from which {@code derived} is about to be made. */
  Value base(IrValue pointer, Instruction derived) {
    LaunchBlock block = launchPointers.get(pointer);
    if (block == null) {
      return translation.value(pointer);
    }
    launchPointers.put(derived, block);
    return translation.member(pointer, 0);
  }

  Value elementPointer(Instruction instruction, IrType sourceType) {
    Builder b = translation.builder();
    DataLayout layout = translation.dataLayout();
    ValueType type = translation.type(instruction.type());
    Value address = spread(b, base(instruction.operand(0), instruction), type);
    long constant = 0;
    IrType current = new IrType.ArrayType(sourceType, 0);
    for (IrValue index : instruction.operands().subList(1, instruction.operands().size())) {
      if (current instanceof IrType.StructType struct) {
        int field = ((Constant.IntConstant) index).value().intValue();
        constant += layout.offset(struct, field);
        current = struct.member(field);
        continue;
      }
      if (index instanceof Constant.IntConstant known) {
        constant += known.signed().longValue() * layout.stride(current);
      } else {
        Value steps = b.signExtend(spread(b, translation.value(index), type), type);
        address = b.offset(address, b.multiply(steps, b.constant(type, layout.stride(current))));
      }
      current = current.member(0);
    }
    return b.offset(address, constant);
  }

  private static Value spread(Builder b, Value value, ValueType shape) {
    return shape.isVector() && !value.type().isVector()
        ? b.vector(shape.lanes(), _ -> value)
        : value;
  }

  Value allocate(Instruction instruction, Operation.Alloca alloca) {
    if (!(instruction.operand(0) instanceof Constant.IntConstant count)
        || count.value().bitLength() > 31) {
      throw translation.unsupported("an alloca without a small, fixed size");
    }
    if (space(instruction) != Space.PRIVATE) {
      throw translation.unsupported("an alloca outside address spaces 0 and 5");
    }
    DataLayout layout = translation.dataLayout();
    long size = count.value().longValue() * layout.allocationSize(alloca.allocatedType());
    return translation
        .builder()
        .i32(
            translation
                .placement()
                .allocate(size, layout.alignment(alloca), instruction.location()));
  }

  Value load(Instruction instruction, MemoryAccess how) {
    Builder b = translation.builder();
    IrValue pointer = instruction.operand(0);
    ValueType type = translation.type(instruction.type());
    Access access = access(pointer, how, instruction.type());
    LaunchBlock block = launchPointers.get(pointer);
    Value address =
        block == null ? whole(pointer, translation.value(pointer)) : translation.member(pointer, 0);
    if (block == LaunchBlock.PARAMETERS) {
      access =
          new Access(
              b.target().argumentSpace(), access.bytes(), Math.min(access.alignment(), 4), false);
    } else if (block != null) {
      return read(b, block, b.truncate(address, ValueType.I32), type);
    }
    if (access.isVolatile()) {
      Fences.before(translation, how, access.space());
      DagNode load = b.load(translation.chain(), address, access, type);
      translation.addEffect(load.result(1));
      Fences.afterRead(translation, how, access.space());
      return load.result();
    }
    if (access.space().isReadOnly()) {
      return b.load(b.entry(), address, access, type).result();
    }
    DagNode load = b.load(translation.lastEffect(), address, access, type);
    translation.addLoad(load.result(1));
    return load.result();
  }

  /**
   * Picks a value from the dwords of a block that does not exist. With a constant offset it all
   * folds.
   */
  private Value read(Builder b, LaunchBlock block, Value offset, ValueType type) {
    Value dwords =
        block.dwords(
            b,
            index -> argument(translation.placement().implicitOffset() + 4 * index, ValueType.I32));
    Value first = b.shiftRight(offset, 2);
    int count = Math.ceilDiv(type.bytes(), 4);
    Value words =
        b.vector(
            count,
            index ->
                b.make(
                    new ExtractElementNode(), ValueType.I32, dwords, b.add(first, b.i32(index))));
    Value bits =
        b.shiftRight(
            b.bitcast(words, ValueType.integer(32 * count)), b.shiftLeft(b.and(offset, 3), 3));
    return b.bitcast(b.truncate(bits, ValueType.integer(type.totalBits())), type);
  }

  void store(Instruction instruction, MemoryAccess how) {
    IrValue pointer = instruction.operand(1);
    Access access = writable(access(pointer, how, instruction.operand(0).type()));
    Value value = translation.value(instruction.operand(0));
    Fences.before(translation, how, access.space());
    translation.addEffect(
        translation
            .builder()
            .store(translation.chain(), translation.value(pointer), value, access));
  }

  /** Makes an atomic update with these operands, and gives the old value in their type. */
  Value atomic(
      Instruction instruction, AtomicNode.Update update, MemoryAccess how, Value... inputs) {
    Builder b = translation.builder();
    IrValue pointer = instruction.operand(0);
    ValueType type = inputs[0].type();
    if (type.totalBits() > Long.SIZE) {
      throw translation.unsupported("an atomic operation on " + type);
    }
    Fences.before(translation, how, space(pointer));
    List<Value> operands =
        new ArrayList<>(List.of(translation.chain(), translation.value(pointer)));
    ValueType word = ValueType.integer(type.totalBits());
    Arrays.stream(inputs).map(input -> b.bitcast(input, word)).forEach(operands::add);
    Access access = writable(access(pointer, how, instruction.operand(1).type()));
    DagNode node = b.make(new AtomicNode(update, access), List.of(word, ValueType.CHAIN), operands);
    translation.addEffect(node.result(1));
    Fences.afterRead(translation, how, access.space());
    return b.bitcast(node.result(), type);
  }

  private Access writable(Access access) {
    if (access.space().isReadOnly()) {
      throw translation.unsupported("a write to constant memory");
    }
    return access;
  }

  private Access access(IrValue pointer, MemoryAccess how, IrType type) {
    int alignment = translation.dataLayout().alignment(how, type);
    return new Access(
        space(pointer),
        translation.type(type).bytes(),
        alignment,
        how.isVolatile() || how.isAtomic());
  }

  /** What is still accessed through a flat pointer after preparation is global. */
  Space space(IrValue pointer) {
    int number = ((IrType.PointerType) pointer.type().scalar()).addressSpace();
    int buffer =
        ShaderPorts.constantBuffer(pointer.type().scalar(), translation.dataLayout().gpu());
    if (buffer >= 0) {
      return Space.valueOf("CONSTANT_BUFFER_" + buffer);
    }
    return switch (number) {
      case AddressSpace.FLAT, AddressSpace.GLOBAL -> Space.GLOBAL;
      case AddressSpace.LOCAL -> Space.LOCAL;
      case AddressSpace.CONSTANT, AddressSpace.CONSTANT_32_BIT -> Space.CONSTANT;
      case AddressSpace.PRIVATE -> Space.PRIVATE;
      case AddressSpace.PARAMETER -> {
        if (translation.dataLayout().gpu() != Gpu.R600) {
          throw translation.unsupported("this use of a fat pointer");
        }
        yield Space.PARAMETER;
      }
      default -> throw translation.unsupported("address space " + number);
    };
  }

  /** SI's constant pointers of 32 bits are the low half of an address. */
  private Value whole(IrValue pointer, Value address) {
    if (!isLowHalf(pointer)) {
      return address;
    }
    Builder b = translation.builder();
    Value low = b.zeroExtend(address, address.type().withElement(ValueType.I64));
    return b.or(low, b.constant(low.type(), (long) function.highAddressBits() << Integer.SIZE));
  }

  private boolean isLowHalf(IrValue pointer) {
    return translation.dataLayout().gpu() == Gpu.SI
        && pointer.type().scalar().equals(new IrType.PointerType(AddressSpace.CONSTANT_32_BIT));
  }

  Value castAddressSpace(Instruction cast) {
    IrValue pointer = cast.operand(0);
    Predicate<IrValue> isGlobal =
        value -> space(value) == Space.GLOBAL || space(value) == Space.CONSTANT;
    if (isGlobal.test(pointer) && isGlobal.test(cast)) {
      return pointer instanceof Constant.Zero
          ? translation.builder().constant(translation.type(cast.type()), 0)
          : translation
              .builder()
              .zeroExtend(whole(pointer, base(pointer, cast)), translation.type(cast.type()));
    }
    if (pointer instanceof Constant.Zero && isGlobal.test(pointer)) {
      // Address 0 is valid in local and private memory, so OpenCL's null pointer is -1 there.
      return translation.builder().constant(translation.type(cast.type()), -1);
    }
    throw translation.unsupported("a cast from " + pointer.type() + " to " + cast.type());
  }
}
