package dev.lowtide.dag.evaluate;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.base.Shader;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.dag.ShaderItem;
import dev.lowtide.dag.Space;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.ShaderArgument;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/** A launch's inputs in registers, its constant buffers and its outputs. */
final class ShaderMemory {
  private static final int JUNK = 0x6d2b_79f5;
  private static final int WAVE_LANES = 64;

  private final long items;
  private final Set<Long> retired = ConcurrentHashMap.newKeySet();

  /** The lanes of each wave that have returned a value, by the wave's first work-item. */
  private final Map<Long, Long> returned = new ConcurrentHashMap<>();

  private final List<ShaderArgument.Input> inputs = new ArrayList<>();
  private final Map<ShaderPort, ShaderArgument.Attached> ports = new HashMap<>();
  private final Segment[] constantBuffers = new Segment[ShaderPort.CONSTANT_BUFFERS];

  /** {@code parameters} is the block with which a kernel's first constant buffer starts. */
  ShaderMemory(
      Grid grid,
      List<Argument> given,
      byte[] parameters,
      ToLongFunction<ShaderArgument.Pointer> addresses) {
    items = grid.global().product();
    for (Argument argument : given) {
      switch (argument) {
        case ShaderArgument.Input input -> inputs.add(input);
        case ShaderArgument.Pointer pointer -> {
          ByteBuffer address = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
          inputs.add(
              new ShaderArgument.Input(
                  address.putLong(addresses.applyAsLong(pointer)).array(), 0, pointer.fields()));
        }
        case ShaderArgument.Attached attached -> ports.put(attached.port(), attached);
        default -> {}
      }
    }
    for (int number = 0; number < constantBuffers.length && !ports.isEmpty(); number++) {
      ShaderArgument.Attached attached = ports.get(ShaderPort.constantBuffer(number));
      byte[] bytes = attached == null ? new byte[0] : attached.buffer().bytes();
      if (number == 0) {
        bytes = Arrays.copyOf(bytes, Math.max(bytes.length, parameters.length));
        System.arraycopy(parameters, 0, bytes, 0, parameters.length);
      }
      constantBuffers[number] = new Segment("constant buffer " + number, 0, bytes);
    }
  }

  @TruffleBoundary
  Segment constantBuffer(Space space) {
    return Objects.requireNonNullElseGet(
        constantBuffers[space.constantBuffer()],
        () -> new Segment("constant buffer " + space.constantBuffer(), 0, new byte[0]));
  }

  /** The view of the work-item that has this number in the launch, and this one in its group. */
  ShaderItem of(long item, int localIndex) {
    return new ShaderItem() {
      @Override
      @TruffleBoundary
      public int input(int parameter, int register) {
        ShaderArgument.Input input = inputs.get(parameter);
        Shader.Field field = input.fields().get(register);
        long mask = (1L << field.bits()) - 1;
        long bits = read(input.bytes(), item * input.stride() + field.offset()) & mask;
        return switch (field.fill()) {
          case FLOAT -> Float.floatToRawIntBits(Float.float16ToFloat((short) bits));
          case BELOW -> (int) bits << Short.SIZE;
          default -> (int) (bits | (JUNK & ~mask));
        };
      }

      @Override
      @TruffleBoundary
      public int constant(Space buffer, int index) {
        return read(constantBuffer(buffer).bytes(), 4L * index);
      }

      @Override
      @TruffleBoundary
      public void export(ShaderPort target, int dword, int bits) {
        ShaderArgument.Attached port = ports.get(target);
        if (port != null) {
          write(port.buffer().bytes(), place(port, item) + 4 * dword, 4, bits);
        }
      }

      @Override
      @TruffleBoundary
      public void retire() {
        retired.add(item);
      }

      /** The lanes of a wave share an SGPR, which has the value of the first that lives. */
      @Override
      @TruffleBoundary
      public void result(int register, int bits) {
        if (retired.contains(item)) {
          return;
        }
        ShaderArgument.Attached port = requireNonNull(ports.get(ShaderPort.RESULT));
        Shader.Field field = port.fields().get(register);
        byte[] bytes = port.buffer().bytes();
        int size = Math.ceilDiv(field.bits(), 8);
        int value =
            switch (field.fill()) {
              case FLOAT -> Float.floatToFloat16(Float.intBitsToFloat(bits));
              case BELOW -> bits >>> Short.SIZE;
              default -> bits;
            };
        write(
            bytes,
            place(port, item) + field.offset(),
            size,
            (int) (value & ((1L << field.bits()) - 1)));
        if (field.isScalar()) {
          long wave = item - localIndex % WAVE_LANES;
          long lanes = returned.merge(wave, 1L << (item - wave), (some, more) -> some | more);
          int shared =
              read(
                  bytes,
                  (long) place(port, wave + Long.numberOfTrailingZeros(lanes)) + field.offset());
          for (; lanes != 0; lanes &= lanes - 1) {
            write(
                bytes,
                place(port, wave + Long.numberOfTrailingZeros(lanes)) + field.offset(),
                size,
                shared);
          }
        }
      }
    };
  }

  private int place(ShaderArgument.Attached port, long item) {
    return (int) (item * (port.buffer().bytes().length / items));
  }

  /** A dword, as far as the bytes go. */
  private static int read(byte[] bytes, long start) {
    int bits = 0;
    for (long index = Math.min(start + 4, bytes.length) - 1; index >= start; index--) {
      bits = bits << 8 | (bytes[(int) index] & 0xff);
    }
    return bits;
  }

  private static void write(byte[] bytes, int start, int size, int bits) {
    for (int index = 0; index < size; index++) {
      bytes[start + index] = (byte) (bits >> (8 * index));
    }
  }
}
