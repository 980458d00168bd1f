package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.CompilerDirectives;
import dev.lowtide.dag.AccessNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.KernelLayout;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.ValueType;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.launch.Size3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * What all work-groups of a launch share: the buffers, the constant tables, and the argument block
 * and dispatch packet as the target's ABI lays them out.
 */
final class LaunchMemory {
  private static final int DISPATCH_PACKET_BYTES = 64;

  /** Keeps an access that strays from one segment out of the next. */
  private static final int GAP = 1 << 20;

  /** In the order of their addresses. */
  private Segment[] segments = {};

  private final Segment arguments;
  private final Segment dispatchPacket;
  private final Segment constants;
  private final long variables;
  private final ShaderMemory shader;
  private long nextAddress;
  private long nextLowAddress = GAP;
  private int localBytes;

  LaunchMemory(Graph graph, Grid grid, List<Argument> given) {
    KernelLayout layout = graph.layout();
    boolean wide = graph.target().pointerType(Space.GLOBAL) == ValueType.I64;
    // Starting just below 2^33 makes sums of addresses carry into the high half.
    nextAddress = wide ? (1L << 33) - 4096 : GAP;
    localBytes = layout.localBytes();
    byte[] bytes = new byte[layout.implicitOffset() + KernelLayout.IMPLICIT_BYTES];
    ByteBuffer block = littleEndian(bytes);
    if (graph.target().argumentSpace() == Space.PARAMETER) {
      List.of(grid.groups(), grid.global(), grid.local()).forEach(size -> put(block, size));
    }
    var buffers = new IdentityHashMap<byte[], Segment>();
    for (int index = 0; index < Math.min(given.size(), layout.argumentOffsets().size()); index++) {
      block.position(layout.argumentOffsets().get(index));
      switch (given.get(index)) {
        case Argument.Buffer buffer -> {
          String name = "buffer " + index;
          long base =
              buffers.computeIfAbsent(buffer.bytes(), contents -> map(name, contents)).base();
          if (wide) {
            block.putLong(base);
          } else {
            block.putInt((int) base);
          }
        }
        case Argument.LowBuffer low -> block.putInt(mapLow(index, low.bytes()));
        case Argument.Local local -> block.putInt(allocateLocal(local.size()));
        case Argument.ByValue value -> block.put(value.bytes());
        case Argument.NullBuffer _, ShaderArgument _ -> {}
        case Argument.Resident _ -> throw new IllegalArgumentException("memory is off the heap");
      }
    }
    put(block.position(layout.implicitOffset()).putInt(grid.dimensions()), grid.offset());
    String name = "the argument block";
    arguments = wide ? map(name, bytes) : new Segment(name, 0, bytes);
    dispatchPacket = map("the dispatch packet", dispatchPacket(grid));
    constants = map("the constant tables", layout.constants().loadedAt(nextAddress));
    variables =
        layout.variables().isEmpty()
            ? 0
            : map("the global variables", layout.variables().loadedAt(nextAddress).clone()).base();
    shader =
        new ShaderMemory(
            grid,
            given,
            layout.shader() == null ? bytes : new byte[0],
            pointer ->
                switch (pointer.target()) {
                  case Argument.Buffer buffer ->
                      map("buffer " + given.indexOf(pointer), buffer.bytes()).base();
                  case Argument.LowBuffer low -> mapLow(given.indexOf(pointer), low.bytes());
                  case Argument.Local local -> allocateLocal(local.size());
                  default -> 0;
                });
  }

  ShaderMemory shader() {
    return shader;
  }

  private static byte[] dispatchPacket(Grid grid) {
    byte[] bytes = new byte[DISPATCH_PACKET_BYTES];
    ByteBuffer packet = littleEndian(bytes).position(2).putShort((short) grid.dimensions());
    for (int dimension = 0; dimension < 3; dimension++) {
      packet.putShort((short) grid.local().get(dimension));
    }
    put(packet.position(12), grid.global());
    return bytes;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void put(ByteBuffer buffer, Size3 size) {
    buffer.putInt(size.x()).putInt(size.y()).putInt(size.z());
  }

  /** Local arguments follow the kernel's own variables, aligned for the largest vector. */
  private int allocateLocal(int size) {
    int address = Math.ceilDiv(localBytes, 128) * 128;
    localBytes = address + size;
    return address;
  }

  private Segment map(String name, byte[] bytes) {
    Segment segment = new Segment(name, nextAddress, bytes);
    nextAddress = add(segment);
    return segment;
  }

  private int mapLow(int index, byte[] bytes) {
    long base = nextLowAddress;
    nextLowAddress = add(new Segment("buffer " + index, base, bytes));
    return bytes.length == 0 ? 0 : (int) base;
  }

  /** Gives the address at which the next segment may start. */
  private long add(Segment segment) {
    segments = Arrays.copyOf(segments, segments.length + 1);
    int index = segments.length - 1;
    for (; index > 0 && segments[index - 1].base() > segment.base(); index--) {
      segments[index] = segments[index - 1];
    }
    segments[index] = segment;
    return segment.base() + Math.ceilDiv(segment.bytes().length, 4096) * 4096L + GAP;
  }

  /** The segment that holds an address of global memory, or else the nearest one. */
  Segment near(long address, AccessNode site) {
    Segment[] all = segments;
    int usual = site.usualBuffer();
    if (usual >= 0 && usual < all.length && all[usual].holds(address)) {
      return all[usual];
    }
    if (!site.reachesSeveral()) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
    }
    int index = all.length - 1;
    while (index > 0 && all[index].base() > address + GAP / 2) {
      index--;
    }
    site.reach(index);
    return all[index];
  }

  Segment arguments() {
    return arguments;
  }

  Segment dispatchPacket() {
    return dispatchPacket;
  }

  Segment constants() {
    return constants;
  }

  /** Their address. */
  long variables() {
    return variables;
  }

  int localBytes() {
    return localBytes;
  }
}
