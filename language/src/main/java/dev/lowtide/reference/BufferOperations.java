package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Translates the accesses through a buffer descriptor. One that is out of the descriptor's range
 * reads zeros, or does nothing. That is no fault.
 */
final class BufferOperations {
  private BufferOperations() {}

  /** Emits the call, or gives null if it has nothing to do with descriptors. */
  static @Nullable List<Scalar> translate(Assembler a, List<List<Scalar>> operands) {
    BufferAccess access = BufferAccess.of(a.source());
    if (access == null
        && !IrBuilder.intrinsicOf(a.source()).equals("llvm.amdgcn.make.buffer.rsrc")) {
      return null;
    }
    if (a.layout().gpu() != Gpu.SI) {
      throw a.unsupported("buffer descriptors on " + a.layout().gpu().id());
    }
    return access == null ? descriptor(a, operands) : access(a, access, operands);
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
    var locate =
        new Locate(
            a.source(),
            access,
            (int) a.layout().storeSize(access.type()),
            a.repack(operands.get(access.descriptor()), 4),
            access.hasIndex() ? operands.get(access.descriptor() + 1).getFirst() : zero,
            operands.get(access.offset()).getFirst(),
            access.isScalar() ? zero : operands.get(access.offset() + 1).getFirst(),
            a.fresh(64),
            a.fresh(1));
    a.emit(locate);

    boolean stores = access.operation() instanceof Operation.Store;
    List<IrValue> sources =
        new ArrayList<>(access.data().stream().map(a.source()::operand).toList());
    List<List<Scalar>> values = new ArrayList<>(access.data().stream().map(operands::get).toList());
    sources.add(stores ? 1 : 0, Constant.zero(new IrType.PointerType(AddressSpace.GLOBAL)));
    values.add(stores ? 1 : 0, List.of(locate.pointer()));
    List<Step> steps = new ArrayList<>();
    List<Scalar> result =
        MemoryOperations.translate(
            a.into(steps, access.operation(), a.source().type(), sources), values);
    steps.forEach(
        step -> a.emit(new ValueSteps.Guarded(a.source(), locate.isInRange().slot(), step)));
    return result.stream()
        .limit(access.type().lanes())
        .map(lane -> a.select(locate.isInRange(), lane, a.constant(lane.bits(), 0)))
        .toList();
  }

  /**
   * Works out where an access goes, and whether it is in range.
   *
   * @param words of the descriptor
   * @param start the offset that applies to the buffer as a whole
   */
  private record Locate(
      Instruction source,
      BufferAccess access,
      int size,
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
            KernelFault.Kind.TRAP,
            source,
            "trap: a descriptor that swizzles, or adds the lane's number, is not supported");
      }
      if (access.takesFormat() && converts(read(item, words.get(3)))) {
        throw item.fault(
            KernelFault.Kind.TRAP,
            source,
            "trap: the descriptor's format is not supported; it must move dwords as they are");
      }
      long record = read(item, index);
      long within = read(item, offset);
      long skipped = read(item, start);
      long room;
      if (stride == 0 || access.isScalar()) {
        room = Math.max(stride, 1) * records - skipped;
      } else {
        room = record >= records ? 0 : access.hasIndex() ? stride : Long.MAX_VALUE;
      }
      // A compiler may split an access, or move a constant from one offset to the other.
      if (room < 0 || (within < room && within + size > room) || within + size > 1L << 32) {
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

    private boolean converts(long format) {
      int lanes = access.type().lanes();
      return IntStream.range(0, lanes).anyMatch(lane -> ((format >> (3 * lane)) & 7) != 4 + lane)
          || !BufferAccess.DWORD_NUMBERS.contains((int) (format >> 12 & 7))
          || !BufferAccess.formatsFor(lanes, access.writes()).contains((int) (format >> 15 & 15));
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
