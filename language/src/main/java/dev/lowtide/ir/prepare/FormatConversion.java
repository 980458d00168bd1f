package dev.lowtide.ir.prepare;

import static dev.lowtide.ir.Operation.CastOpcode.BITCAST;
import static dev.lowtide.ir.Operation.CastOpcode.FPEXT;
import static dev.lowtide.ir.Operation.CastOpcode.FPTRUNC;
import static dev.lowtide.ir.Operation.CastOpcode.SITOFP;
import static dev.lowtide.ir.Operation.IntOpcode.AND;
import static dev.lowtide.ir.Operation.IntOpcode.ASHR;
import static dev.lowtide.ir.Operation.IntOpcode.LSHR;
import static dev.lowtide.ir.Operation.IntOpcode.OR;
import static dev.lowtide.ir.Operation.IntOpcode.SHL;
import static dev.lowtide.ir.Operation.IntOpcode.SUB;
import static dev.lowtide.ir.Operation.IntOpcode.XOR;
import static dev.lowtide.ir.Operation.IntPredicate.SGT;
import static dev.lowtide.ir.Operation.IntPredicate.SLT;
import static dev.lowtide.ir.Operation.IntPredicate.ULT;

import dev.lowtide.ir.BufferFormat;
import dev.lowtide.ir.BufferFormat.Numbers;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Emits a load or a store that converts a {@link BufferFormat}. Where the format is a constant,
 * only its own code is emitted.
 */
final class FormatConversion {
  private static final int COMPONENTS = 4;
  private static final int NUMBER_FORMATS = Numbers.values().length;
  private static final int FLOAT_ONE = Float.floatToIntBits(1);

  private final Rewriter out;
  private final IrValue data;
  private final IrValue numbers;

  /** Takes the codes of a data format and a number format, each as an i32. */
  FormatConversion(Rewriter out, IrValue data, IrValue numbers) {
    this.out = out;
    this.data = data;
    this.numbers = numbers;
  }

  IrValue isSupported(boolean writes) {
    IrValue choices =
        fact(
            format ->
                IntStream.range(0, NUMBER_FORMATS)
                    .map(
                        code ->
                            BufferFormat.of(format.data(), code).isSupported(writes)
                                ? 1 << code
                                : 0)
                    .sum());
    return out.resize(false, out.binary(LSHR, choices, numbers), IrType.I1);
  }

  /** The mask of the bits of a descriptor's selectors that a store of so many lanes heeds. */
  IrValue selectorsOfStore(int lanes) {
    return fact(format -> (1 << (3 * Math.min(lanes, format.components()))) - 1);
  }

  /** The number 1, as a register holds it. */
  IrValue one() {
    return out.lookUp(
        numbers, NUMBER_FORMATS, code -> BufferFormat.of(0, code).givesIntegers() ? 1 : FLOAT_ONE);
  }

  /** A vector of the four components. Those that the format lacks are 0, 0 and 1. */
  IrValue load(IrValue address) {
    return out.choose(
        holds(format -> format.width(0) == Integer.SIZE),
        () ->
            components(index -> out.load(IrType.I32, out.offset(address, 4L * index), aligned(4))),
        () -> {
          IrValue element =
              bySize(
                  size ->
                      out.resize(
                          false,
                          out.load(new IrType.IntType(8 * size), address, aligned(size)),
                          IrType.I64));
          return components(
              index ->
                  widened(
                      out.resize(false, out.binary(LSHR, element, start(index)), IrType.I32),
                      fact(format -> format.width(index))));
        });
  }

  private IrValue components(IntFunction<IrValue> present) {
    return out.vector(
        IntStream.range(0, COMPONENTS)
            .mapToObj(
                index ->
                    out.choose(
                        has(index),
                        () -> present.apply(index),
                        () -> index == COMPONENTS - 1 ? one() : number(0)))
            .toList());
  }

  /** Stores i32s as the first components, and zeros as the others. */
  IrValue store(List<IrValue> values, IrValue address) {
    IrValue nothing = new Constant.Undef(IrType.VOID);
    IntFunction<IrValue> value = index -> index < values.size() ? values.get(index) : number(0);
    return out.choose(
        holds(format -> format.width(0) == Integer.SIZE),
        () -> {
          for (int component = 0; component < COMPONENTS; component++) {
            int index = component;
            out.choose(
                has(index),
                () -> out.store(value.apply(index), out.offset(address, 4L * index), aligned(4)),
                () -> nothing);
          }
          return nothing;
        },
        () -> {
          IrValue element =
              IntStream.range(0, values.size())
                  .mapToObj(index -> inPlace(values.get(index), index))
                  .reduce((x, y) -> out.binary(OR, x, y))
                  .orElseThrow();
          return bySize(
              size ->
                  out.store(
                      out.resize(false, element, new IrType.IntType(8 * size)),
                      address,
                      aligned(size)));
        });
  }

  private IrValue inPlace(IrValue value, int index) {
    IrValue greatest = fact(format -> (int) ((1L << format.width(index)) - 1));
    IrValue bits = out.binary(AND, narrowed(value, greatest), greatest);
    return out.binary(SHL, out.resize(false, bits, IrType.I64), start(index));
  }

  /** The register for the low {@code width} of some bits. */
  private IrValue widened(IrValue bits, IrValue width) {
    IrValue spare = out.binary(SUB, number(Integer.SIZE), width);
    IrValue high = out.binary(SHL, bits, spare);
    IrValue unsigned = out.binary(LSHR, high, spare);
    IrValue signed = out.binary(ASHR, high, spare);
    IrValue greatest = out.binary(LSHR, number(-1), spare);
    IrValue half = out.binary(LSHR, greatest, 1);
    return byNumbers(
        kind ->
            switch (kind) {
              case UNORM -> ratio(unsigned, greatest);
              case SNORM -> ratio(out.pick(SGT, signed, out.binary(SUB, number(0), half)), half);
              case USCALED -> ratio(unsigned, number(1));
              case SSCALED -> ratio(signed, number(1));
              case UINT -> unsigned;
              case SINT -> signed;
              case SNORM_OGL -> ratio(out.binary(OR, out.binary(SHL, signed, 1), 1), greatest);
              case FLOAT -> {
                // A float of under 16 bits lacks the sign, and the last digits.
                IrValue all =
                    out.select(
                        isBelow(width, Short.SIZE), out.binary(LSHR, high, Short.SIZE + 1), bits);
                IrValue real = out.cast(BITCAST, out.resize(false, all, IrType.I16), IrType.HALF);
                yield out.cast(BITCAST, out.cast(FPEXT, real, IrType.FLOAT), IrType.I32);
              }
            });
  }

  private IrValue ratio(IrValue above, IrValue below) {
    IrValue quotient =
        out.emit(
            new Operation.FloatBinary(Operation.FloatOpcode.FDIV, Flags.NONE),
            IrType.FLOAT,
            out.cast(SITOFP, above, IrType.FLOAT),
            out.cast(SITOFP, below, IrType.FLOAT));
    return out.cast(BITCAST, quotient, IrType.I32);
  }

  private IrValue narrowed(IrValue value, IrValue greatest) {
    IrValue real = out.cast(BITCAST, value, IrType.FLOAT);
    IrValue half = out.binary(LSHR, greatest, 1);
    return byNumbers(
        kind ->
            switch (kind) {
              case UNORM -> normalized(out, real, false, greatest);
              case SNORM -> normalized(out, real, true, half);
              case UINT -> out.pick(ULT, value, greatest);
              case SINT -> out.pick(SGT, out.pick(SLT, value, half), out.binary(XOR, half, -1));
              case FLOAT ->
                  out.resize(
                      false,
                      out.cast(BITCAST, out.cast(FPTRUNC, real, IrType.HALF), IrType.I16),
                      IrType.I32);
              case USCALED, SSCALED, SNORM_OGL -> value;
            });
  }

  /**
   * The i32 nearest to {@code real * one}, from 0 or -one to one. As a double the product is exact.
   */
  static IrValue normalized(Rewriter out, IrValue real, boolean signed, IrValue one) {
    IrValue product =
        out.emit(
            new Operation.FloatBinary(Operation.FloatOpcode.FMUL, Flags.NONE),
            IrType.DOUBLE,
            out.cast(FPEXT, real, IrType.DOUBLE),
            out.cast(SITOFP, one, IrType.DOUBLE));
    IrValue whole =
        out.call("llvm.fptosi.sat", IrType.I32, out.call("llvm.roundeven", IrType.DOUBLE, product));
    return out.pick(
        SGT, out.pick(SLT, whole, one), signed ? out.binary(SUB, number(0), one) : number(0));
  }

  private IrValue byNumbers(Function<Numbers, IrValue> code) {
    return among(
        numbers, 0, NUMBER_FORMATS, kind -> code.apply(BufferFormat.of(0, kind).numbers()));
  }

  /** An element with narrow components has 1, 2, 4 or 8 bytes. */
  private IrValue bySize(IntFunction<IrValue> code) {
    return among(
        fact(format -> Integer.numberOfTrailingZeros(format.bytes())),
        0,
        4,
        log -> code.apply(1 << log));
  }

  /** Branches to the code for one of the numbers from {@code first} up to {@code end}. */
  private IrValue among(IrValue choice, int first, int end, IntFunction<IrValue> code) {
    int middle = (first + end) / 2;
    return middle == first
        ? code.apply(first)
        : out.choose(
            isBelow(choice, middle),
            () -> among(choice, first, middle, code),
            () -> among(choice, middle, end, code));
  }

  private IrValue isBelow(IrValue value, int limit) {
    return value instanceof Constant.IntConstant known
        ? Constant.of(known.value().intValue() < limit)
        : out.compare(ULT, value, number(limit));
  }

  /** Within 64 bits, even for a component that is missing. */
  private IrValue start(int index) {
    return out.resize(false, fact(format -> format.start(index) % Long.SIZE), IrType.I64);
  }

  private IrValue has(int index) {
    return holds(format -> index < format.components());
  }

  private IrValue holds(Predicate<BufferFormat> test) {
    return out.resize(false, fact(format -> test.test(format) ? 1 : 0), IrType.I1);
  }

  /** A property of the data format. */
  private IrValue fact(ToIntFunction<BufferFormat> property) {
    return out.lookUp(
        data, BufferFormat.DATA_FORMATS, code -> property.applyAsInt(BufferFormat.of(code, 0)));
  }

  private static MemoryAccess aligned(int size) {
    return MemoryAccess.plain(Math.min(size, Integer.BYTES));
  }

  private static IrValue number(int value) {
    return Constant.of(IrType.I32, value);
  }
}
