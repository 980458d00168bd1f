package dev.lowtide.ir.library;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.parser.Parser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives a routine for a type. A routine's text is generic: {@code $T} stands for the type, {@code
 * $S} for its suffix in an intrinsic's name, {@code $I} for the integer of its width, and {@code
 * $BITS} for that width. For a float, {@code $DIGITS} is its precision and {@code $PI} its nearest
 * value to pi.
 */
public final class Library {
  private record Key(String name, IrType type) {}

  private static final Map<Key, IrFunction> ROUTINES = new ConcurrentHashMap<>();

  private Library() {}

  /** The function in {@code NAME.ll}, for a scalar type. It is shared, so nobody may change it. */
  public static IrFunction routine(String name, IrType type) {
    return ROUTINES.computeIfAbsent(
        new Key(name, type),
        _ ->
            Parser.parseRoutine(name + ".ll", instantiate(read(name), type))
                .function(name)
                .orElseThrow());
  }

  private static String instantiate(String text, IrType type) {
    int bits = type instanceof IrType.FloatType real ? real.bits() : ((IrType.IntType) type).bits();
    double pi =
        bits == 64
            ? Math.PI
            : bits == 32
                ? (float) Math.PI
                : Float.float16ToFloat(Float.floatToFloat16((float) Math.PI));
    return text.replace("$T", type.toString())
        .replace("$S", (type instanceof IrType.FloatType ? "f" : "i") + bits)
        .replace("$I", "i" + bits)
        .replace("$BITS", Integer.toString(bits))
        .replace("$DIGITS", bits == 64 ? "53" : bits == 32 ? "24" : "11")
        .replace("$PI", "0x" + Long.toHexString(Double.doubleToLongBits(pi)));
  }

  private static String read(String name) {
    try (InputStream in = requireNonNull(Library.class.getResourceAsStream(name + ".ll"), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
