package dev.lowtide.emulator.r600.decode;

import java.util.List;

/** An instruction of a fetch clause. */
public sealed interface Fetch {
  /** The register that holds the address or the index. */
  record Index(int gpr, boolean isRelative, int channel) {}

  /**
   * Where the data goes, and how it is converted.
   *
   * @param selectors for each channel, a component from 0 to 3, or 4 for zero, 5 for one, 7 for no
   *     write
   * @param numberFormat 0: normalized; 1: integer; 2: scaled
   */
  record Result(
      int gpr,
      boolean isRelative,
      List<Integer> selectors,
      boolean usesResourceFormat,
      int dataFormat,
      int numberFormat,
      boolean isSigned,
      boolean noZeroMode) {
    /** The bits of each component, or 0 for a format that is not modelled. */
    public int componentBits() {
      return switch (dataFormat) {
        case 1, 7, 26 -> 8;
        case 5, 15, 31 -> 16;
        case 13, 14, 29, 30, 47, 48, 34, 35 -> 32;
        default -> 0;
      };
    }

    public int components() {
      return switch (dataFormat) {
        case 7, 15, 29, 30 -> 2;
        case 47, 48 -> 3;
        case 26, 31, 34, 35 -> 4;
        default -> 1;
      };
    }

    public boolean isFloat() {
      return dataFormat == 14 || dataFormat == 30 || dataFormat == 48 || dataFormat == 35;
    }
  }

  Index index();

  Result result();

  /** A vertex fetch. */
  record Vertex(
      int fetchType,
      boolean wholeQuad,
      int buffer,
      Index index,
      int megaFetchCount,
      Result result,
      int offset,
      int endianSwap,
      boolean noStride,
      boolean megaFetch,
      boolean alternateConstants,
      int bufferIndexMode)
      implements Fetch {
    /**
     * Whether it reads a constant buffer, whose index counts constants. LLVM gives those the
     * numbers that global memory and the tables have too, but fetches only those as four scaled
     * floats.
     */
    public boolean readsConstant() {
      return buffer < 16 && result.dataFormat == 35 && result.numberFormat == 2;
    }
  }

  /** {@code READ_SCRATCH}. {@code elementSize} in dwords and {@code burstCount} are less one. */
  record Scratch(
      int elementSize,
      boolean wholeQuad,
      boolean isUncached,
      boolean isIndexed,
      Index index,
      int burstCount,
      Result result,
      int arrayBase,
      int endianSwap,
      int arraySize)
      implements Fetch {}
}
