package dev.lowtide.polyglot;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.interop.InteropLibrary;
import dev.lowtide.ir.IrType;
import dev.lowtide.run.device.CallerArray;
import dev.lowtide.run.device.CallerValues;
import dev.lowtide.run.device.DeviceMemory;
import dev.lowtide.run.device.JavaMemory;
import dev.lowtide.run.device.Refusal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of any language in one context, as arguments. */
final class InteropValues implements CallerValues {
  private static final InteropLibrary INTEROP = InteropLibrary.getUncached();

  private final TruffleLanguage.Env env;

  InteropValues(TruffleLanguage.Env env) {
    this.env = env;
  }

  @Override
  public boolean isNull(Object value) {
    return Foreign.isNull(value);
  }

  @Override
  public Optional<BigInteger> integer(Object value) {
    if (INTEROP.isBoolean(value)) {
      return Optional.of(
          Foreign.ask(() -> INTEROP.asBoolean(value)) ? BigInteger.ONE : BigInteger.ZERO);
    }
    return INTEROP.fitsInBigInteger(value)
        ? Optional.of(Foreign.ask(() -> INTEROP.asBigInteger(value)))
        : Optional.empty();
  }

  @Override
  public Optional<Number> real(Object value) {
    if (value instanceof Number number) {
      return Optional.of(number);
    }
    if (INTEROP.fitsInDouble(value)) {
      return Optional.of(Foreign.ask(() -> INTEROP.asDouble(value)));
    }
    return INTEROP.isNumber(value) ? integer(value).map(Number.class::cast) : Optional.empty();
  }

  @Override
  public Optional<List<Object>> lanes(Object value, int count) {
    return Foreign.length(value) == count ? Optional.of(Foreign.elements(value)) : Optional.empty();
  }

  @Override
  public int floatBits(Object value) {
    return switch (Foreign.typeName(value).orElse("")) {
      case "Float16Array" -> 16;
      case "Float32Array" -> 32;
      case "Float64Array" -> 64;
      default -> JavaMemory.floatBits(asJava(value));
    };
  }

  @Override
  public Optional<CallerArray> array(Object value, IrType element) {
    return bytes(value)
        .or(
            () ->
                INTEROP.hasArrayElements(value)
                    ? Optional.of(new ForeignArray(value, element, this))
                    : Optional.empty());
  }

  /** Memory that has bytes of its own, and so needs no kernel to give its elements a type. */
  Optional<CallerArray> bytes(Object value) {
    Object java = asJava(value);
    Optional<CallerArray> memory = JavaMemory.of(java);
    if (java != null && memory.isPresent() && !isVisible(value, java)) {
      throw new Refusal(Foreign.HIDDEN);
    }
    return memory.or(() -> ForeignBuffer.of(value));
  }

  /** Truffle knows only {@code ByteBuffer}, so its permission stands for other buffers too. */
  private boolean isVisible(Object value, Object java) {
    return java.getClass().isArray()
        ? INTEROP.hasArrayElements(value)
        : INTEROP.hasBufferElements(env.asGuestValue(ByteBuffer.allocate(0)));
  }

  @Override
  public Optional<DeviceMemory> onDevice(Object value) {
    return value instanceof BufferObject buffer ? Optional.of(buffer.memory()) : Optional.empty();
  }

  @Override
  public String describe(Object value) {
    return Foreign.describe(value);
  }

  @Override
  public @Nullable Object asJava(Object value) {
    return env.isHostObject(value) ? env.asHostObject(value) : null;
  }
}
