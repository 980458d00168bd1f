package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.BufferFormat;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates the accesses through a buffer descriptor. One that is out of the descriptor's range
 * reads zeros, or does nothing. That is no fault.
 */
final class BufferOperations {
  private BufferOperations() {}

  /** Emits the instruction, or gives null if it has nothing to do with descriptors. */
  static @Nullable List<Scalar> translate(Assembler a, List<List<Scalar>> operands) {
    Instruction source = a.source();
    if (!(source.operation() instanceof Operation.Call call)) {
      return a.layout().gpu() == Gpu.SI ? ofFatPointer(a, operands) : null;
    }
    BufferAccess access = BufferAccess.of(source);
    if (access == null && !call.intrinsic().equals("llvm.amdgcn.make.buffer.rsrc")) {
      if (touchesFatPointer(a) && call.intrinsic().matches("llvm.(mem|masked|ptrmask).*")) {
        throw a.unsupported(call.intrinsic() + " on a fat pointer");
      }
      return null;
    }
    if (a.layout().gpu() != Gpu.SI) {
      throw a.unsupported("buffer descriptors on " + a.layout().gpu().id());
    }
    return access == null ? descriptor(a, operands) : access(a, access, operands);
  }

  private static boolean touchesFatPointer(Assembler a) {
    return a.layout().gpu() == Gpu.SI
        && a.source().operands().stream()
            .anyMatch(operand -> operand.type().scalar().equals(BufferAccess.FAT_POINTER));
  }

  private static @Nullable List<Scalar> ofFatPointer(Assembler a, List<List<Scalar>> operands) {
    BufferAccess access = BufferAccess.throughFatPointer(a.source());
    if (access != null) {
      return access(a, access, operands);
    }
    return switch (a.source().operation()) {
      case Operation.Cast _ when BufferAccess.makesFatPointer(a.source()) ->
          Assembler.lanewise(operands, x -> fatPointer(a, a.constant(32, 0), a.repack(x, 4)));
      case Operation.GetElementPtr step when touchesFatPointer(a) ->
          Assembler.lanewise(
              operands,
              x -> {
                List<Scalar> dwords = a.repack(x.subList(0, 1), 5);
                x.set(0, dwords.getFirst());
                return fatPointer(a, MemoryOperations.address(a, step, x), dwords.subList(1, 5));
              });
      default -> null;
    };
  }

  private static Scalar fatPointer(Assembler a, Scalar offset, List<Scalar> descriptor) {
    return a.repack(Stream.concat(Stream.of(offset), descriptor.stream()).toList(), 1).getFirst();
  }

  private static List<Scalar> descriptor(Assembler a, List<List<Scalar>> operands) {
    int[] widths = {48, 16, 32, 32};
    List<Scalar> shorts = new ArrayList<>();
    for (int field = 0; field < widths.length; field++) {
      shorts.addAll(
          a.repack(
              List.of(a.resize(operands.get(field).getFirst(), widths[field], false)),
              widths[field] / 16));
    }
    return a.repack(shorts, 1);
  }

  private static List<Scalar> access(
      Assembler a, BufferAccess access, List<List<Scalar>> operands) {
    Scalar zero = a.constant(32, 0);
    boolean isFat = access.form() == BufferAccess.Form.FAT_POINTER;
    List<Scalar> dwords = a.repack(operands.get(access.descriptor()), isFat ? 5 : 4);
    var locate =
        new Locate(
            a.source(),
            access,
            (int) a.layout().storeSize(access.type()),
            dwords.subList(isFat ? 1 : 0, dwords.size()),
            access.hasIndex() ? operands.get(access.descriptor() + 1).getFirst() : zero,
            isFat ? dwords.getFirst() : operands.get(access.offset()).getFirst(),
            isFat || access.isScalar() ? zero : operands.get(access.offset() + 1).getFirst(),
            a.fresh(64),
            a.fresh(1));
    a.emit(locate);
    List<Scalar> value =
        access.conversion() == BufferAccess.Conversion.NONE
            ? plain(a, locate, operands)
            : FormattedAccess.translate(a, locate, operands.getFirst());
    if (a.source().type().equals(access.type()) || value.isEmpty()) {
      return value;
    }
    Scalar second =
        access.updates()
            ? a.compare(
                Operation.IntPredicate.EQ,
                value.getFirst(),
                operands.get(access.data().getFirst()).getFirst())
            : zero;
    return Stream.concat(value.stream(), Stream.of(second)).toList();
  }

  private static List<Scalar> plain(Assembler a, Locate locate, List<List<Scalar>> operands) {
    BufferAccess access = locate.access();
    boolean stores = access.operation() instanceof Operation.Store;
    List<IrValue> sources =
        new ArrayList<>(access.data().stream().map(a.source()::operand).toList());
    List<List<Scalar>> values = new ArrayList<>(access.data().stream().map(operands::get).toList());
    sources.add(stores ? 1 : 0, Constant.zero(new IrType.PointerType(AddressSpace.GLOBAL)));
    values.add(stores ? 1 : 0, List.of(locate.pointer()));
    List<Step> steps = new ArrayList<>();
    List<Scalar> result =
        MemoryOperations.translate(
            a.into(steps, access.operation(), stores ? IrType.VOID : access.type(), sources),
            values);
    steps.forEach(
        step -> a.emit(new ValueSteps.Guarded(a.source(), locate.isInRange().slot(), step)));
    return result.stream()
        .limit(Shapes.count(access.type()))
        .map(lane -> a.select(locate.isInRange(), lane, a.constant(lane.bits(), 0)))
        .toList();
  }

  /**
   * Works out where an access goes, and whether it is in range.
   *
   * @param plainSize the bytes that it takes unless it converts a format
   * @param words of the descriptor
   * @param start the offset that applies to the buffer as a whole
   */
  record Locate(
      Instruction source,
      BufferAccess access,
      int plainSize,
      List<Scalar> words,
      Scalar index,
      Scalar offset,
      Scalar start,
      Scalar pointer,
      Scalar isInRange)
      implements Step {
    @Override
    public void run(WorkItem item) {
      long high = read(item, words.get(1));
      long base = read(item, words.get(0)) | (high & 0xffff) << 32;
      long stride = high >> 16 & 0x3fff;
      long records = read(item, words.get(2));
      if (!access.isScalar() && (high >> 31 != 0 || (read(item, words.get(3)) >> 23 & 1) != 0)) {
        throw item.fault(
            KernelFault.Kind.UNSUPPORTED,
            source,
            "unsupported: a descriptor that swizzles, or adds the lane's number");
      }
      int size =
          access.conversion() == BufferAccess.Conversion.NONE ? plainSize : format(item).bytes();
      long record = read(item, index);
      long within = read(item, offset);
      long skipped = read(item, start);
      long room;
      if (isUnbound(item)) {
        room = 0;
      } else if (stride == 0 || access.isScalar()) {
        room = Math.max(stride, 1) * records - skipped;
      } else {
        room = record >= records ? 0 : access.hasIndex() ? stride : Long.MAX_VALUE;
      }
      // A compiler may split an access, or move a constant from one offset to the other.
      long first = access.isScalar() ? within & ~3 : within; // The scalar unit reads whole dwords.
      if (room < 0 || (first < room && within + size > room) || within + size > 1L << 32) {
        item.report(
            KernelFault.Kind.OUT_OF_BOUNDS,
            source,
            "out of bounds: the access straddles or starts beyond the end of its descriptor's range, where the result depends on the instructions");
      }
      item.set(isInRange.slot(), within < room ? 1 : 0);
      Memory buffer =
          item.group().objects().stream()
              .filter(object -> object.base() <= base && base < object.end())
              .findFirst()
              .orElse(null);
      item.set(pointer.slot(), base + skipped + record * stride + within, buffer);
    }

    BufferFormat format(WorkItem item) {
      int last = (int) item.bits(words.get(3).slot());
      BufferFormat format =
          access.conversion() == BufferAccess.Conversion.BY_OPERAND
              ? access.statedFormat(source)
              : BufferFormat.of(last >> 15 & 15, last >> 12 & 7);
      if (format.isSupported(access.writes()) || isUnbound(item)) {
        return format;
      }
      String what =
          "%s of data format %d with %s"
              .formatted(access.writes() ? "store" : "load", format.data(), format.numbers());
      throw format.exists(access.writes())
          ? item.fault(KernelFault.Kind.UNSUPPORTED, source, "unsupported: a " + what)
          : item.fault(KernelFault.Kind.TRAP, source, "trap: SI has no " + what);
    }

    private boolean isUnbound(WorkItem item) {
      return access.readsDataFormat()
          && (item.bits(words.get(3).slot()) >> 15 & 15) == BufferFormat.UNBOUND;
    }

    /** What a lane of the value is: 0, 1, or from 4 on a component. */
    int selector(WorkItem item, int lane) {
      return access.conversion() == BufferAccess.Conversion.BY_OPERAND
          ? 4 + lane
          : (int) item.bits(words.get(3).slot()) >> (3 * lane) & 7;
    }

    /** Where a buffer lies is open, but the descriptor follows it there. */
    private long read(WorkItem item, Scalar word) {
      Doubt doubt = item.doubt(word.slot());
      return doubt != null && doubt.asOpenBits().reason() == Latitude.ADDRESS
          ? item.bits(word.slot())
          : item.steering(word.slot(), source, "the place in the buffer");
    }
  }
}
