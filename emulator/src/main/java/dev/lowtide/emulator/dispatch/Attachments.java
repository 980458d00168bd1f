package dev.lowtide.emulator.dispatch;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.arithmetic.Halves;
import dev.lowtide.emulator.engine.Evaluator;
import dev.lowtide.emulator.engine.Evaluator.Values;
import dev.lowtide.emulator.engine.Outlet;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Stands in for the stages around a shader: it fills a wave's registers, and keeps its outputs. */
public final class Attachments {
  private static final int JUNK = 0xa5c3_96e7;

  private final LaunchGrid grid;
  private final List<Attachment.Input> inputs = new ArrayList<>();
  private final Map<Integer, byte[]> constantBuffers = new HashMap<>();
  private final Map<String, byte[]> exports = new HashMap<>();
  private Attachment.@Nullable Result result;

  Attachments(LaunchGrid grid) {
    this.grid = grid;
  }

  void add(Attachment attachment, ToLongFunction<KernelArgument> addresses) {
    switch (attachment) {
      case Attachment.Input input -> inputs.add(input);
      case Attachment.Pointer(var target, var fields) -> {
        byte[] address = new byte[8];
        view(address).putLong(addresses.applyAsLong(target));
        inputs.add(new Attachment.Input(address, 0, fields));
      }
      case Attachment.ConstantBuffer(int number, byte[] bytes) ->
          constantBuffers.put(number, bytes);
      case Attachment.Export(String target, byte[] bytes) -> exports.put(target, bytes);
      case Attachment.Result wanted -> result = wanted;
      case Attachment.FloatMode _ -> {}
    }
  }

  /** The parameters, in order. */
  public List<Attachment.Input> inputs() {
    return inputs;
  }

  public Map<Integer, byte[]> constantBuffers() {
    return constantBuffers;
  }

  /** The registers of the returned value. */
  public List<Attachment.Field> resultFields() {
    return result == null ? List.of() : result.fields();
  }

  /** Whether work-items have inputs or outputs of their own. */
  public boolean isPerItem() {
    return !inputs.isEmpty() || !exports.isEmpty() || result != null;
  }

  /** Gives a wave that starts its outlet. */
  public void connect(Wave wave, LaunchGrid.Xyz group) {
    if (!exports.isEmpty() || result != null) {
      wave.outlet = new WaveOutlet(firstItem(wave, group));
    }
  }

  /** Puts an input in consecutive scalars or rows, from {@code first} on. */
  public void feed(Attachment.Input input, Wave wave, LaunchGrid.Xyz group, int first) {
    long firstItem = firstItem(wave, group);
    int register = first;
    for (Attachment.Field field : input.fields()) {
      if (field.isScalar()) {
        wave.scalars[register] = widen(input.bytes(), field.offset(), field);
      } else {
        for (long left = wave.exec(); left != 0; left &= left - 1) {
          int lane = Long.numberOfTrailingZeros(left);
          int start = Math.toIntExact((firstItem + lane) * input.stride() + field.offset());
          wave.write(register, lane, widen(input.bytes(), start, field));
        }
      }
      register++;
    }
  }

  private long firstItem(Wave wave, LaunchGrid.Xyz group) {
    LaunchGrid.Xyz groups = grid.groups();
    long number = ((long) group.z() * groups.y() + group.y()) * groups.x() + group.x();
    return number * grid.local().product() + (long) wave.index * Wave.LANES;
  }

  private static int widen(byte[] bytes, int start, Attachment.Field field) {
    int value = 0;
    for (int i = 0; 8 * i < field.bits(); i++) {
      value |= (bytes[start + i] & 0xff) << (8 * i);
    }
    int above = (int) (-1L << field.bits());
    return switch (field.fill()) {
      case JUNK -> (JUNK & above) | (value & ~above);
      case ZEROS -> value & ~above;
      case SIGN -> value << -field.bits() >> -field.bits();
      case FLOAT -> Float.floatToRawIntBits(Halves.fromHalf(value));
      case BELOW -> value << -field.bits();
    };
  }

  private static int narrow(int register, Attachment.Field field) {
    return switch (field.fill()) {
      case JUNK, ZEROS, SIGN -> register & (-1 >>> -field.bits());
      case FLOAT -> Halves.toHalf(Float.intBitsToFloat(register));
      case BELOW -> register >>> -field.bits();
    };
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private final class WaveOutlet implements Outlet {
    private final long firstItem;

    WaveOutlet(long firstItem) {
      this.firstItem = firstItem;
    }

    @Override
    public void export(Wave wave, String target, int dword, Expression value) {
      byte[] bytes = exports.get(target);
      if (bytes != null) {
        Values values = new Evaluator(wave).evaluate(value);
        write(wave, bytes, 4 * dword, 4, lane -> (int) values.at(lane));
      }
    }

    @Override
    public void takeResult(Wave wave) {
      int scalars = 0;
      int rows = 0;
      for (Attachment.Field field : resultFields()) {
        Expression register =
            field.isScalar() ? Expression.scalar(scalars++) : Expression.row(rows++);
        Values values = new Evaluator(wave).evaluate(register);
        write(
            wave,
            requireNonNull(result).bytes(),
            field.offset(),
            Math.ceilDiv(field.bits(), 8),
            lane -> narrow((int) values.at(lane), field));
      }
    }

    /** Writes into each active lane's share of a buffer, as far as that has room. */
    private void write(Wave wave, byte[] bytes, int offset, int size, IntUnaryOperator values) {
      long share = bytes.length / grid.global().product();
      for (long left = wave.exec(); left != 0 && offset + size <= share; left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        int value = values.applyAsInt(lane);
        for (int i = 0; i < size; i++) {
          bytes[(int) ((firstItem + lane) * share) + offset + i] = (byte) (value >> (8 * i));
        }
      }
    }
  }
}
