package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A call of one of SI's intrinsics that reach memory through a <i>descriptor</i>: 128 bits with the
 * address of a buffer, the stride of its records and their number.
 *
 * @param operation what is done at the place: a load, a store or an atomic operation
 * @param data the positions of its operands other than the address, in its own order
 * @param descriptor the position of that operand
 * @param hasIndex whether the number of a record follows the descriptor
 * @param isScalar whether it is {@code s.buffer.load}, which has one offset where the others have
 *     two
 * @param takesFormat whether the descriptor says how memory is converted. Only formats with
 *     components of 32 bits are supported, and those convert nothing
 */
public record BufferAccess(
    Operation operation,
    IrType type,
    List<Integer> data,
    int descriptor,
    boolean hasIndex,
    boolean isScalar,
    boolean takesFormat) {
  /** The data formats with one to four components of 32 bits. */
  private static final List<Integer> DWORD_FORMATS = List.of(4, 11, 13, 14);

  /** The number formats that such components can have: unsigned, signed and float. */
  public static final List<Integer> DWORD_NUMBERS = List.of(4, 5, 7);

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
   * Null for any other instruction, and for the accesses that convert to another format.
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
    IrType type = verb.equals("load") ? call.type() : call.operand(0).type();
    if (!(type.scalar() instanceof IrType.IntType || type.scalar() instanceof IrType.FloatType)) {
      return null;
    }
    var layout = new DataLayout(Gpu.SI);
    boolean isTyped = !name.group("typed").isEmpty();
    boolean takesFormat = name.group("format") != null;
    if ((isTyped || takesFormat)
        && (layout.bits(type.scalar()) != Integer.SIZE
            || type.lanes() > 4
            || (isTyped && !namesDwords(call, type.lanes())))) {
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
    var access =
        new BufferAccess(
            operation,
            type,
            data,
            data.size(),
            name.group("form").equals("struct"),
            name.group("form").equals("s"),
            takesFormat);
    if (layout.bits(type) % 8 != 0 || !access.fits(call, bytes, isTyped)) {
      throw new InputException(
          call.location(), "these are not the types that " + intrinsic + " takes");
    }
    return access;
  }

  /**
   * The position of the offset within a record. Unless it is scalar, that of the whole buffer
   * follows.
   */
  public int offset() {
    return descriptor + (hasIndex ? 2 : 1);
  }

  public boolean writes() {
    return !data.isEmpty();
  }

  public boolean isAtomic() {
    return writes() && !(operation instanceof Operation.Store);
  }

  /** The data formats that move so many dwords as they are. A load may leave the last ones out. */
  public static List<Integer> formatsFor(int lanes, boolean writes) {
    return DWORD_FORMATS.subList(lanes - 1, writes ? lanes : DWORD_FORMATS.size());
  }

  /** A typed access has its format as its last operand but one. */
  private static boolean namesDwords(Instruction call, int lanes) {
    return call.operands().size() > 1
        && call.operand(call.operands().size() - 2) instanceof Constant.IntConstant format
        && formatsFor(lanes, call.type().equals(IrType.VOID))
            .contains(format.value().intValue() & 15)
        && DWORD_NUMBERS.contains(format.value().intValue() >> 4);
  }

  private boolean fits(Instruction call, int bytes, boolean isTyped) {
    List<IrType> types = call.operands().stream().map(IrValue::type).toList();
    boolean needsFloat =
        operation instanceof Operation.AtomicRmw update && update.opcode().name().startsWith("F");
    boolean takesAny =
        !isAtomic()
            || (operation instanceof Operation.AtomicRmw update
                && update.opcode() == Operation.AtomicOpcode.XCHG);
    return types.size() == offset() + (isScalar ? 2 : isTyped ? 4 : 3)
        && !(isScalar && writes())
        && (!isAtomic() || ((bytes == 4 || bytes == 8) && type.lanes() == 1))
        && (takesAny || needsFloat == type instanceof IrType.FloatType)
        && call.type().equals(operation instanceof Operation.Store ? IrType.VOID : type)
        && types.subList(0, descriptor).stream().allMatch(type::equals)
        && List.of(
                new IrType.VectorType(IrType.I32, 4),
                new IrType.PointerType(AddressSpace.DESCRIPTOR))
            .contains(types.get(descriptor))
        && types.subList(descriptor + 1, types.size()).stream().allMatch(IrType.I32::equals);
  }
}
