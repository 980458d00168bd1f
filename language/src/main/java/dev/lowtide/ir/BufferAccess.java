package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An access of SI's that reaches memory through a <i>descriptor</i>: 128 bits with the address of a
 * buffer, the stride of its records and their number.
 *
 * @param operation what is done at the place: a load, a store or an atomic operation
 * @param type that of the value in memory
 * @param data the positions of its operands other than the address, in its own order
 * @param descriptor the position of that operand, or of the fat pointer that holds it
 */
public record BufferAccess(
    Operation operation,
    IrType type,
    List<Integer> data,
    int descriptor,
    Form form,
    Conversion conversion) {
  /** Which operands give the place. */
  public enum Form {
    /** An offset, and one that applies to the buffer as a whole. */
    RAW,
    /** The number of a record, and then those two. */
    STRUCT,
    /** One offset: this is {@code s.buffer.load}. */
    SCALAR,
    /** None: a <i>fat pointer</i> has an offset in its low 32 bits, and the descriptor above. */
    FAT_POINTER
  }

  /** What gives the {@link BufferFormat}. */
  public enum Conversion {
    NONE,
    BY_DESCRIPTOR,
    BY_OPERAND
  }

  public static final IrType FAT_POINTER = new IrType.PointerType(AddressSpace.FAT_POINTER);

  private static final Pattern NAME =
      Pattern.compile(
          "llvm\\.amdgcn\\.(?<form>s|raw|struct)(?:\\.ptr)?\\.(?<typed>t?)buffer\\."
              + "(?:atomic\\.(?<update>\\w+)|(?<move>load|store)(?<format>\\.format)?)");

  private static final Map<String, Operation.AtomicOpcode> UPDATES =
      Map.ofEntries(
          Map.entry("swap", Operation.AtomicOpcode.XCHG),
          Map.entry("add", Operation.AtomicOpcode.ADD),
          Map.entry("sub", Operation.AtomicOpcode.SUB),
          Map.entry("smin", Operation.AtomicOpcode.MIN),
          Map.entry("umin", Operation.AtomicOpcode.UMIN),
          Map.entry("smax", Operation.AtomicOpcode.MAX),
          Map.entry("umax", Operation.AtomicOpcode.UMAX),
          Map.entry("inc", Operation.AtomicOpcode.UINC_WRAP),
          Map.entry("dec", Operation.AtomicOpcode.UDEC_WRAP),
          Map.entry("fmin", Operation.AtomicOpcode.FMIN),
          Map.entry("fmax", Operation.AtomicOpcode.FMAX),
          Map.entry("and", Operation.AtomicOpcode.AND),
          Map.entry("or", Operation.AtomicOpcode.OR),
          Map.entry("xor", Operation.AtomicOpcode.XOR));

  /**
   * Null unless it calls a buffer intrinsic on a type that SI has it for.
   *
   * @throws InputException if the call has the wrong types
   */
  public static @Nullable BufferAccess of(Instruction call) {
    String intrinsic = IrBuilder.intrinsicOf(call);
    Matcher name = intrinsic.contains("buffer.") ? NAME.matcher(intrinsic) : null;
    if (name == null || !name.matches() || call.operands().isEmpty()) {
      return null;
    }
    String verb = Objects.requireNonNullElse(name.group("update"), name.group("move"));
    IrType type = verb.equals("load") ? withoutStatus(call.type()) : call.operand(0).type();
    if (!(type.scalar() instanceof IrType.IntType
        || type.scalar() instanceof IrType.FloatType
        || type.scalar() instanceof IrType.PointerType)) {
      return null;
    }
    var layout = new DataLayout(Gpu.SI);
    Conversion conversion =
        !name.group("typed").isEmpty()
            ? Conversion.BY_OPERAND
            : name.group("format") != null ? Conversion.BY_DESCRIPTOR : Conversion.NONE;
    if (conversion != Conversion.NONE
        && (layout.bits(type.scalar()) != Integer.SIZE || type.lanes() > 4)) {
      return null;
    }
    int bytes = (int) layout.storeSize(type);
    var plain = MemoryAccess.plain(Math.min(Integer.highestOneBit(bytes), Integer.BYTES));
    var atomic = new MemoryAccess(bytes, false, MemoryAccess.Ordering.MONOTONIC, "");
    Operation operation =
        switch (verb) {
          case "load" -> new Operation.Load(plain, List.of());
          case "store" -> new Operation.Store(plain);
          case "cmpswap" ->
              new Operation.CompareExchange(atomic, MemoryAccess.Ordering.MONOTONIC, false);
          default ->
              UPDATES.containsKey(verb) ? new Operation.AtomicRmw(UPDATES.get(verb), atomic) : null;
        };
    if (operation == null) {
      return null;
    }
    List<Integer> data =
        verb.equals("load") ? List.of() : verb.equals("cmpswap") ? List.of(1, 0) : List.of(0);
    Form form =
        switch (name.group("form")) {
          case "raw" -> Form.RAW;
          case "struct" -> Form.STRUCT;
          default -> Form.SCALAR;
        };
    var access = new BufferAccess(operation, type, data, data.size(), form, conversion);
    if (layout.bits(type) % 8 != 0 || !access.fits(call, bytes)) {
      throw new InputException(
          call.location(), "these are not the types that " + intrinsic + " takes");
    }
    return access;
  }

  /** Null unless the instruction is an access through a fat pointer. On R600 there are none. */
  public static @Nullable BufferAccess throughFatPointer(Instruction access) {
    int pointer =
        switch (access.operation()) {
          case Operation.Load _, Operation.AtomicRmw _, Operation.CompareExchange _ -> 0;
          case Operation.Store _ -> 1;
          default -> -1;
        };
    if (pointer < 0 || !access.operand(pointer).type().equals(FAT_POINTER)) {
      return null;
    }
    List<Integer> data =
        IntStream.range(0, access.operands().size()).filter(at -> at != pointer).boxed().toList();
    IrType type = data.isEmpty() ? access.type() : access.operand(data.getFirst()).type();
    return new BufferAccess(
        access.operation(), type, data, pointer, Form.FAT_POINTER, Conversion.NONE);
  }

  /** Whether a cast makes a descriptor a fat pointer to the start of its buffer. */
  public static boolean makesFatPointer(Instruction cast) {
    return cast.type().scalar().equals(FAT_POINTER)
        && cast.operand(0).type().scalar().equals(new IrType.PointerType(AddressSpace.DESCRIPTOR));
  }

  /** A load may also give an i32 that says whether the memory was missing, which it never is. */
  private static IrType withoutStatus(IrType result) {
    return result instanceof IrType.StructType pair
            && pair.memberCount() == 2
            && pair.member(1).equals(IrType.I32)
        ? pair.member(0)
        : result;
  }

  public boolean hasIndex() {
    return form == Form.STRUCT;
  }

  public boolean isScalar() {
    return form == Form.SCALAR;
  }

  /** Scalar and typed accesses do not read the descriptor's format. */
  public boolean readsDataFormat() {
    return !isScalar() && conversion != Conversion.BY_OPERAND;
  }

  /**
   * The position of the offset within a record. That of the whole buffer follows, if there is one.
   */
  public int offset() {
    return descriptor + (hasIndex() ? 2 : 1);
  }

  public boolean writes() {
    return !data.isEmpty();
  }

  /** Whether it both reads and writes. */
  public boolean updates() {
    return writes() && !(operation instanceof Operation.Store);
  }

  /** The format that a typed access has as its last operand but one. */
  public BufferFormat statedFormat(Instruction call) {
    int code = ((Constant.IntConstant) call.operand(offset() + 2)).value().intValue();
    return BufferFormat.of(code & 15, code >> 4 & 7);
  }

  private boolean fits(Instruction call, int bytes) {
    boolean isTyped = conversion == Conversion.BY_OPERAND;
    List<IrType> types = call.operands().stream().map(IrValue::type).toList();
    boolean needsFloat =
        operation instanceof Operation.AtomicRmw update && update.opcode().name().startsWith("F");
    boolean takesAny =
        !updates()
            || (operation instanceof Operation.AtomicRmw update
                && update.opcode() == Operation.AtomicOpcode.XCHG);
    return types.size() == offset() + (isScalar() ? 2 : isTyped ? 4 : 3)
        && !(isScalar() && (writes() || conversion != Conversion.NONE))
        && !(updates() && conversion != Conversion.NONE)
        && (!isTyped || call.operand(offset() + 2) instanceof Constant.IntConstant)
        && (!updates() || ((bytes == 4 || bytes == 8) && type.lanes() == 1))
        && (takesAny || needsFloat == type instanceof IrType.FloatType)
        && (writes() ? call.type() : withoutStatus(call.type()))
            .equals(operation instanceof Operation.Store ? IrType.VOID : type)
        && types.subList(0, descriptor).stream().allMatch(type::equals)
        && List.of(
                new IrType.VectorType(IrType.I32, 4),
                new IrType.PointerType(AddressSpace.DESCRIPTOR))
            .contains(types.get(descriptor))
        && types.subList(descriptor + 1, types.size()).stream().allMatch(IrType.I32::equals);
  }
}
