package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import java.util.List;

/** The sizes, alignments and offsets of types on a target, in bytes unless a name says bits. */
public record DataLayout(Gpu gpu) {
  /** The width of an integer, float, pointer or vector. A vector's lanes have no padding. */
  public int bits(IrType type) {
    return switch (type) {
      case IrType.IntType integer -> integer.bits();
      case IrType.FloatType real -> real.bits();
      case IrType.PointerType pointer -> gpu.pointerBits(pointer.addressSpace());
      case IrType.VectorType vector -> vector.length() * bits(vector.element());
      default -> throw new IllegalArgumentException(type + " has no width");
    };
  }

  /** How many bytes a load or store touches. */
  public long storeSize(IrType type) {
    return switch (type) {
      case IrType.ArrayType array -> array.length() * allocationSize(array.element());
      case IrType.StructType struct ->
          alignUp(offset(struct, struct.fields().size()), alignment(struct));
      default -> (bits(type) + 7) / 8;
    };
  }

  /** The distance between the elements of an array of {@code type}. */
  public long allocationSize(IrType type) {
    return alignUp(storeSize(type), alignment(type));
  }

  public int alignment(IrType type) {
    return switch (type) {
      case IrType.ArrayType array -> alignment(array.element());
      case IrType.StructType struct -> struct.packed() ? 1 : largestAlignment(struct.fields());
      case IrType.VectorType _, IrType.PointerType _ -> powerOfTwoAtLeast(storeSize(type));
      default -> Math.min(8, powerOfTwoAtLeast(storeSize(type)));
    };
  }

  /** The alignment that an access to a value of {@code type} promises. */
  public int alignment(MemoryAccess access, IrType type) {
    return access.alignment() != 0 ? access.alignment() : alignment(type);
  }

  public int alignment(Operation.Alloca alloca) {
    return alloca.alignment() != 0 ? alloca.alignment() : alignment(alloca.allocatedType());
  }

  public int alignment(GlobalVariable global) {
    return global.alignment() != 0 ? global.alignment() : alignment(global.valueType());
  }

  /** Where a member of a struct, array or vector starts; past the last field, where that ends. */
  public long offset(IrType type, int index) {
    if (!(type instanceof IrType.StructType struct)) {
      return index * stride(type);
    }
    long offset = 0;
    for (int i = 0; i < struct.fields().size(); i++) {
      IrType field = struct.fields().get(i);
      offset = struct.packed() ? offset : alignUp(offset, alignment(field));
      if (i == index) {
        break;
      }
      offset += allocationSize(field);
    }
    return offset;
  }

  /** How far one step of an index into an array or vector moves a pointer. */
  public long stride(IrType sequence) {
    IrType element = sequence.member(0);
    return sequence instanceof IrType.VectorType ? storeSize(element) : allocationSize(element);
  }

  /** Rounds up to a multiple of {@code alignment}, a power of two. */
  public static long alignUp(long offset, int alignment) {
    return (offset + alignment - 1) & -(long) alignment;
  }

  private int largestAlignment(List<IrType> types) {
    int largest = 1;
    for (IrType type : types) {
      largest = Math.max(largest, alignment(type));
    }
    return largest;
  }

  private static int powerOfTwoAtLeast(long size) {
    return size <= 1 ? 1 : (int) Long.highestOneBit(size - 1) * 2;
  }
}
