package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an instruction touches memory: {@code displacement} bytes past an aligned pointer. */
record Place(Instruction source, int pointer, int displacement, int alignment) {
  Place plus(long bytes) {
    return new Place(source, pointer, displacement + (int) bytes, alignment);
  }

  /** The object that holds {@code size} bytes here; null if a lenient run lets the access go. */
  @Nullable Memory find(WorkItem item, long size, boolean writes) {
    long address = item.bits(pointer);
    Memory memory = item.doubt(pointer) instanceof Memory known ? known : search(item, writes);
    if (memory == null) {
      String where =
          address == 0
              ? "through a null pointer"
              : "at 0x" + Long.toHexString(address) + ", which is in no object";
      item.report(
          KernelFault.Kind.OUT_OF_BOUNDS,
          source,
          "out of bounds: " + describe(size, writes) + " " + where);
      return null;
    }
    long offset = address + displacement - memory.base();
    if (offset < 0 || size < 0 || offset > memory.bytes().length - size) {
      reportOutside(item, memory, offset, size, writes);
      return null;
    }
    if ((address & (alignment - 1)) != 0
        || memory.isReleased()
        || (writes && memory.kind() == Memory.Kind.CONSTANT)) {
      reportMisuse(item, memory, size, writes);
    }
    BufferRules rules = memory.rules();
    String objection = rules == null ? null : rules.objection(item, source, writes);
    if (objection != null) {
      item.undefined(
          source,
          "%s at offset %s of %s, which is %s"
              .formatted(describe(size, writes), offset, memory.name(), objection));
    }
    if (writes && memory.kind() == Memory.Kind.BUFFER && item.dispatch().tracksLatitude()) {
      memory.noteWrite((int) offset, (int) size);
    }
    return memory;
  }

  /** The offset in the object that {@link #find} gave. */
  int offset(WorkItem item, Memory memory) {
    return (int) (item.bits(pointer) + displacement - memory.base());
  }

  /** The doubt of a value that was read here, given that of the bytes. */
  @Nullable Doubt doubtOfValue(WorkItem item, @Nullable Doubt ofBytes) {
    return item.doubt(pointer) instanceof Doubt.OpenBits open && open.reason() != Latitude.ADDRESS
        ? Doubt.mix(open, ofBytes instanceof Doubt.Poisoned ? null : ofBytes)
        : ofBytes;
  }

  /** A pointer that went through arithmetic has lost its object, but its address tells. */
  private @Nullable Memory search(WorkItem item, boolean writes) {
    Doubt doubt = item.doubt(pointer);
    if (doubt != null && item.requireDefined(doubt, source, "the address") && writes) {
      Latitude reason = doubt.asOpenBits().reason();
      if (reason != Latitude.ADDRESS) {
        item.dispatch().leaveOpen(reason, source);
      }
    }
    long address = item.bits(pointer);
    for (List<Memory> objects : List.of(item.stack().objects(), item.group().objects())) {
      for (Memory memory : objects) {
        if (address >= memory.base() && address <= memory.end()) {
          return memory;
        }
      }
    }
    return null;
  }

  private void reportOutside(WorkItem item, Memory memory, long offset, long size, boolean writes) {
    boolean wraps = memory.base() >> 32 == 0 && item.bits(pointer) >> 32 == 0;
    item.report(
        KernelFault.Kind.OUT_OF_BOUNDS,
        source,
        "out of bounds: %s at offset %s of %s, which has %s bytes"
            .formatted(
                describe(size, writes),
                wraps ? (long) (int) offset : offset,
                memory.name(),
                memory.bytes().length));
  }

  private void reportMisuse(WorkItem item, Memory memory, long size, boolean writes) {
    String cause =
        memory.isReleased()
            ? ", whose life has ended"
            : writes && memory.kind() == Memory.Kind.CONSTANT
                ? ", which is constant"
                : " is not aligned to " + alignment + " bytes, as the IR promises";
    item.undefined(
        source,
        describe(size, writes)
            + " at offset "
            + offset(item, memory)
            + " of "
            + memory.name()
            + cause);
  }

  private static String describe(long size, boolean writes) {
    return (writes ? "a write of " : "a read of ")
        + Long.toUnsignedString(size)
        + (size == 1 ? " byte" : " bytes");
  }
}
