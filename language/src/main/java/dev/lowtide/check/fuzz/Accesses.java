package dev.lowtide.check.fuzz;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.IrType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Generates work on memory, in every address space, that is in bounds and free of races. */
final class Accesses {
  private static final int PAD_BYTES = 32;
  private static final int MAX_LOCAL_ARRAYS = 5;
  private static final IrType PAD = new IrType.VectorType(IrType.I32, PAD_BYTES / 4);
  private static final List<IrType> ELEMENTS =
      List.of(
          IrType.I8,
          IrType.I8,
          IrType.I16,
          IrType.I16,
          IrType.I32,
          IrType.I32,
          IrType.I64,
          new IrType.VectorType(IrType.I8, 2),
          new IrType.VectorType(IrType.I8, 4),
          new IrType.VectorType(IrType.I16, 2),
          new IrType.VectorType(IrType.I16, 4),
          new IrType.VectorType(IrType.I32, 2),
          new IrType.VectorType(IrType.I32, 4));
  private static final String COMMUTATIVE = "add|sub|and|or|xor|min|max|umin|umax";

  private final Dice dice;
  private final Code code;
  private final KernelPorts io;
  private final Pool pool;
  private int localArrays;

  Accesses(Dice dice, Code code, KernelPorts io, Pool pool) {
    this.dice = dice;
    this.code = code;
    this.io = io;
    this.pool = pool;
  }

  void any() {
    switch (dice.below(8)) {
      case 0 -> table();
      case 1 -> sharedAtomic();
      case 2 -> neighbours();
      default -> pad();
    }
  }

  private static int size(IrType type) {
    return type.lanes() * Datum.bits(type) / 8;
  }

  private void keep(Datum value) {
    pool.add(value);
    io.output(
        dice.percent(30)
            ? code.resize(dice.pick("zext|sext"), value, value.type().withScalar(IrType.I32))
            : value);
  }

  /** Overlapping accesses of mixed types to a few bytes that only this work-item has. */
  private void pad() {
    Datum base =
        switch (dice.below(3)) {
          case 0 -> privateArray();
          case 1 ->
              localArrays < MAX_LOCAL_ARRAYS
                  ? code.offset(localArray(PAD), PAD, io.localId)
                  : privateArray();
          default -> io.outputPlace(PAD, 16);
        };
    if (dice.percent(60)) {
      transfer("memcpy", base, io.inputPlace(PAD, 4), PAD_BYTES);
    } else {
      code.store(io.input(PAD, pool.isUniform()), base, 16);
    }
    boolean isPrivate = base.type().equals(new IrType.PointerType(AddressSpace.PRIVATE));
    for (int count = 2 + dice.below(5); count > 0; count--) {
      IrType type = dice.pick(ELEMENTS);
      int alignment = dice.percent(85) ? size(type) : Math.min(size(type), 1 << dice.below(3));
      int kind = count == 1 ? 0 : dice.below(10);
      if (kind < 3) {
        keep(code.load(type, place(base, size(type), alignment), alignment));
      } else if (kind < 7 || (kind < 9 && isPrivate)) {
        code.store(pool.pick(type), place(base, size(type), alignment), alignment);
      } else if (kind < 9) {
        ownAtomic(place(base, 4, 4));
      } else {
        int length = 1 + dice.below(12);
        transfer(
            dice.pick("memmove|memset"), place(base, length, 1), place(base, length, 1), length);
      }
    }
    if (dice.percent(50)) {
      io.output(code.load(PAD, base, 16));
    }
  }

  /** Reached directly, from beyond the object's end or from before its start, or as one of two. */
  private Datum place(Datum base, int size, int alignment) {
    Datum index = pool.index(Integer.highestOneBit((PAD_BYTES - size) / alignment + 1));
    IrType step = new IrType.ArrayType(IrType.I8, alignment);
    int detour = dice.percent(25) ? dice.pick(List.of(-70000, -5000, -40, -3, 1, 3, 40, 5000)) : 0;
    Datum place =
        code.offset(
            code.offset(base, step, detour == 0 ? index : code.binary("sub", index, detour)),
            detour * alignment);
    return dice.percent(10) ? code.select(pool.pick(IrType.I1), place, base) : place;
  }

  private void transfer(String intrinsic, Datum to, Datum from, int length) {
    boolean sets = intrinsic.equals("memset");
    code.call(
        IrType.VOID,
        intrinsic,
        sets ? List.of(to.type(), IrType.I32) : List.of(to.type(), from.type(), IrType.I32),
        List.of(
            to,
            sets ? pool.pick(IrType.I8) : from,
            Code.constant(IrType.I32, length),
            new Datum("false", IrType.I1, true)));
  }

  /** No other work-item touches the place, so the old value is exact. */
  private void ownAtomic(Datum place) {
    Datum operand = pool.pick(IrType.I32);
    Datum old;
    if (dice.percent(20)) {
      Datum expected =
          code.select(pool.pick(IrType.I1), code.load(IrType.I32, place, 4), pool.pick(IrType.I32));
      var pair = new IrType.StructType(List.of(IrType.I32, IrType.I1), false);
      Datum both =
          code.define(
              pair, "cmpxchg ", place, ", ", expected, ", ", operand, " monotonic monotonic");
      int member = dice.below(2);
      old = code.define(pair.member(member), "extractvalue ", both, ", ", member);
    } else {
      old =
          code.define(
              IrType.I32,
              "atomicrmw ",
              dice.pick(COMMUTATIVE + "|xchg|uinc_wrap|udec_wrap"),
              " ",
              place,
              ", ",
              operand,
              " monotonic");
    }
    if (dice.percent(70)) {
      keep(old);
    }
  }

  private void sharedAtomic() {
    Datum place = io.sharedPlace(IrType.I32, false);
    code.define(
        IrType.I32,
        "atomicrmw ",
        dice.pick(COMMUTATIVE),
        " ",
        place,
        ", ",
        pool.pick(IrType.I32),
        " monotonic");
  }

  /** Work-items write elements side by side, several to a dword. */
  private void neighbours() {
    IrType type = dice.pick(ELEMENTS);
    code.store(
        pool.pick(type), code.offset(io.sharedPlace(type, true), type, io.globalId), size(type));
  }

  private void table() {
    IrType type = dice.pick(ELEMENTS);
    int length = 2 + dice.below(7);
    String name = code.newName("@table");
    String members =
        Stream.generate(() -> Code.constant(type, () -> dice.edge(type)).toString())
            .limit(length)
            .collect(Collectors.joining(", "));
    code.declare(
        "%s = internal addrspace(4) constant [%d x %s] [%s]"
            .formatted(name, length, type, members));
    Datum base = new Datum(name, new IrType.PointerType(AddressSpace.CONSTANT), true);
    keep(code.load(type, code.offset(base, type, pool.index(length)), size(type)));
  }

  /** Each work-item reads what another wrote. All of the group must come here together. */
  void exchange() {
    if (localArrays < MAX_LOCAL_ARRAYS) {
      IrType type = dice.pick(ELEMENTS);
      Datum array = localArray(type);
      code.store(pool.pick(type), code.offset(array, type, io.localId), size(type));
      io.barrier();
      keep(code.load(type, code.offset(array, type, pool.index(io.groupSize)), size(type)));
      io.barrier();
    }
  }

  private Datum localArray(IrType element) {
    localArrays++;
    String name = code.newName("@local");
    code.declare(
        "%s = internal addrspace(3) global [%d x %s] undef".formatted(name, io.groupSize, element));
    return new Datum(name, new IrType.PointerType(AddressSpace.LOCAL), true);
  }

  private Datum privateArray() {
    String name = code.newName("%private");
    int pads = dice.percent(75) ? 1 : dice.pick(List.of(2, 8, 16, 64));
    code.addFirst(name + " = alloca [" + pads * PAD_BYTES / 4 + " x i32], align 16, addrspace(5)");
    Datum array = new Datum(name, new IrType.PointerType(AddressSpace.PRIVATE), false);
    return pads == 1 ? array : code.offset(array, PAD, pool.index(pads));
  }
}
