package dev.lowtide.emulator;

import dev.lowtide.emulator.elf.Image;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.expression.Expression;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * What a kernel's waves do in any launch, for a proof.
 *
 * @param routines the code at an address that a wave jumps to
 * @param start the registers that the ABI sets, in terms of {@link Input}s. The others hold junk
 * @param argumentBytes how large the kernel says its arguments are
 * @param hazards those of the code and of the routines that were asked for
 */
public record KernelModel(
    Microcode code,
    LongFunction<Microcode> routines,
    Map<Expression, Expression> start,
    List<Section> sections,
    Scratch scratch,
    int argumentBytes,
    Collection<String> hazards) {
  /** A dword that differs between launches, or between work-items. */
  public record Input(Kind kind, int index) {
    /** The index is a dimension, the half of a pointer, or the number of a dword. */
    public enum Kind {
      LOCAL_ID,
      GROUP_ID,
      GROUP_COUNT,
      ARGUMENT_POINTER,
      DISPATCH_POINTER,
      /** Of R600's first constant buffer. */
      PARAMETER
    }

    public static Expression of(Kind kind, int index) {
      return Expression.given(new Input(kind, index), kind != Kind.LOCAL_ID);
    }
  }

  /** A part of the object that is never written, where it is loaded. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed.
  public record Section(long address, byte[] bytes, boolean holdsKernel) {
    public static List<Section> of(Image image, Image.Piece code) {
      return image.pieces().stream()
          .filter(piece -> !piece.isWritable() && piece.bytes().length > 0)
          .map(piece -> new Section(piece.address(), piece.bytes(), piece.equals(code)))
          .toList();
    }
  }

  /** A wave's own memory, in which the lanes take turns to have so many bytes. */
  public record Scratch(long address, int bytes, int elementBytes) {}
}
