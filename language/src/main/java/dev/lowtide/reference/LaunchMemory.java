package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.WorkItemIntrinsic;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.launch.Size3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The objects of one launch, as one thread sees them. Buffers and globals are shared; local memory,
 * and the arguments that point to it, are the thread's own.
 */
final class LaunchMemory {
  private static final int ALIGNMENT = 256;
  private static final int DISPATCH_PACKET_SIZE = 64;

  private final Dispatch dispatch;
  private final DataLayout layout;

  /** The shared objects, by their global or by the array of their buffer. */
  private final Map<Object, Memory> shared;

  private final List<Memory> objects = new ArrayList<>();
  private final Map<Integer, Memory> byRegister = new LinkedHashMap<>();
  private final Attachments attachments;
  private long nextNarrowAddress = 1 << 16;
  private long nextWideAddress = 1L << 40;

  /**
   * Lays the objects out, always at the same addresses. Those not yet in {@code shared} are added.
   */
  LaunchMemory(Dispatch dispatch, Map<Object, Memory> shared) {
    this.dispatch = dispatch;
    this.layout = dispatch.translation().layout();
    this.shared = shared;
    dispatch
        .translation()
        .globals()
        .forEach((global, register) -> byRegister.put(register.slot(), variable(global)));
    byte[] implicit = dispatch.isHsa() ? hsaImplicitArguments() : mesaImplicitArguments();
    Memory arguments = arguments(implicit);
    bind(WorkItemIntrinsic.Kind.KERNARG_POINTER, arguments);
    attachments = new Attachments(dispatch.arguments(), shared, () -> parameterBuffer(arguments));
    bind(
        WorkItemIntrinsic.Kind.IMPLICIT_ARGUMENT_POINTER,
        constant("the implicit arguments", implicit));
    bind(
        WorkItemIntrinsic.Kind.DISPATCH_POINTER, constant("the dispatch packet", dispatchPacket()));
  }

  Attachments attachments() {
    return attachments;
  }

  List<Memory> objects() {
    return objects;
  }

  /** Gives a new register file the addresses of the objects. */
  void bind(WorkItem item) {
    byRegister.forEach((slot, memory) -> item.set(slot, memory.base(), memory));
  }

  private void bind(WorkItemIntrinsic.Kind kind, Memory memory) {
    byRegister.put(Registers.of(kind, 0), memory);
  }

  private Memory variable(GlobalVariable global) {
    long size = layout.allocationSize(global.valueType());
    int alignment = layout.alignment(global);
    long base = reserve(size, alignment, layout.bits(global.type()));
    Supplier<byte[]> bytes = () -> dispatch.allocate(size, global.location());
    if (global.addressSpace() == AddressSpace.LOCAL) {
      return add(
          new Memory(
              "the local variable " + dispatch.translation().nameOf(global),
              Memory.Kind.LOCAL,
              bytes.get(),
              base,
              alignment));
    }
    return share(
        global,
        () -> {
          Memory memory =
              new Memory(
                  dispatch.translation().nameOf(global),
                  global.isConstant() ? Memory.Kind.CONSTANT : Memory.Kind.GLOBAL,
                  bytes.get(),
                  base,
                  alignment);
          Initializers.write(layout, requireNonNull(global.initializer()), memory);
          return memory;
        });
  }

  private Memory arguments(byte[] implicit) {
    ArgumentBlock block = dispatch.translation().arguments();
    Memory segment = constant("the kernel's arguments", new byte[block.size() + implicit.length]);
    System.arraycopy(implicit, 0, segment.bytes(), block.size(), implicit.length);
    for (ArgumentBlock.Field field : block.fields()) {
      Parameter parameter = field.parameter();
      Argument given = dispatch.arguments().get(parameter.index());
      Argument argument =
          given instanceof ShaderArgument.Pointer pointer ? pointer.target() : given;
      if (argument instanceof Argument.ByValue value) {
        System.arraycopy(
            value.bytes(),
            0,
            segment.bytes(),
            field.offset(),
            Math.min(field.size(), value.bytes().length));
      } else if (!(argument instanceof Argument.NullBuffer
          || argument instanceof ShaderArgument
          || (argument instanceof Argument.LowBuffer low && low.bytes().length == 0))) {
        Memory target = target(argument, parameter);
        segment.write(field.offset(), field.size(), target.base(), target);
      }
    }
    return segment;
  }

  private Memory target(Argument argument, Parameter parameter) {
    String name = dispatch.translation().nameOf(parameter);
    int bits = layout.bits(parameter.type());
    if (argument instanceof Argument.Buffer buffer) {
      long base = reserve(buffer.bytes().length, ALIGNMENT, bits);
      return share(
          buffer.bytes(),
          () ->
              BufferRules.apply(
                  buffer.use(),
                  new Memory(
                      "the buffer of " + name, Memory.Kind.BUFFER, buffer.bytes(), base, ALIGNMENT),
                  dispatch.translation().kernel().function()));
    }
    if (argument instanceof Argument.LowBuffer(byte[] contents)) {
      return constant("the buffer of " + name, contents);
    }
    int size = ((Argument.Local) argument).size();
    byte[] bytes = dispatch.allocate(size, dispatch.translation().kernel().function().location());
    int alignment = Math.max(4, parameter.attributes().alignment());
    return add(
        new Memory(
            "the local memory of " + name,
            Memory.Kind.LOCAL,
            bytes,
            reserve(size, alignment, bits),
            alignment));
  }

  /**
   * What R600 puts at the start of a kernel's first constant buffer: nine sizes, and all arguments.
   */
  private Memory parameterBuffer(Memory arguments) {
    Grid grid = dispatch.grid();
    int size = dispatch.translation().arguments().size();
    byte[] implicit = mesaImplicitArguments();
    byte[] block = new byte[36 + size + implicit.length];
    ByteBuffer bytes = view(block).put(36 + size, implicit);
    for (Size3 sizes : List.of(grid.groups(), grid.global(), grid.local())) {
      bytes.putInt(sizes.x()).putInt(sizes.y()).putInt(sizes.z());
    }
    Memory buffer = Attachments.memory("", Memory.Kind.CONSTANT, block);
    buffer.copyFrom(arguments, 0, 36, size);
    return dispatch.translation().isShader()
        ? Attachments.memory("", Memory.Kind.CONSTANT, new byte[0])
        : buffer;
  }

  private byte[] mesaImplicitArguments() {
    Grid grid = dispatch.grid();
    byte[] bytes = new byte[16];
    view(bytes)
        .putInt(grid.dimensions())
        .putInt(grid.offset().x())
        .putInt(grid.offset().y())
        .putInt(grid.offset().z());
    return bytes;
  }

  /** The layout of code object version 5. */
  private byte[] hsaImplicitArguments() {
    Grid grid = dispatch.grid();
    byte[] bytes = new byte[256];
    ByteBuffer block = view(bytes).putShort(64, (short) grid.dimensions());
    for (int i = 0; i < 3; i++) {
      block.putInt(4 * i, grid.groups().get(i));
      block.putShort(12 + 2 * i, (short) grid.local().get(i));
      block.putLong(40 + 8 * i, Integer.toUnsignedLong(grid.offset().get(i)));
    }
    return bytes;
  }

  private byte[] dispatchPacket() {
    Grid grid = dispatch.grid();
    byte[] bytes = new byte[DISPATCH_PACKET_SIZE];
    ByteBuffer packet = view(bytes).putShort(2, (short) grid.dimensions());
    for (int i = 0; i < 3; i++) {
      packet.putShort(4 + 2 * i, (short) grid.local().get(i));
      packet.putInt(12 + 4 * i, grid.global().get(i));
    }
    return bytes;
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private Memory constant(String name, byte[] bytes) {
    return add(
        new Memory(name, Memory.Kind.CONSTANT, bytes, reserve(bytes.length, ALIGNMENT, 32), 4));
  }

  private Memory share(Object key, Supplier<Memory> maker) {
    return add(
        shared.computeIfAbsent(
            key,
            _ -> {
              Memory memory = maker.get();
              if (dispatch.findsRaces()
                  && dispatch.races() != Races.IN_LOCAL_MEMORY
                  && memory.kind() != Memory.Kind.CONSTANT) {
                memory.startHistory();
              }
              return memory;
            }));
  }

  private Memory add(Memory memory) {
    objects.add(memory);
    return memory;
  }

  private long reserve(long size, int alignment, int pointerBits) {
    boolean narrow = pointerBits == 32;
    long base =
        DataLayout.alignUp(
            narrow ? nextNarrowAddress : nextWideAddress, Math.max(alignment, ALIGNMENT));
    if (narrow) {
      nextNarrowAddress = base + size + ALIGNMENT;
    } else {
      nextWideAddress = base + size + ALIGNMENT;
    }
    if (nextNarrowAddress > PrivateStack.BASE) {
      throw new InputException(
          dispatch.translation().kernel().function().location(),
          "the launch needs more memory than 32-bit pointers reach");
    }
    return base;
  }
}
