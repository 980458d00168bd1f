package dev.lowtide.ir;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function's parameter. Parameters compare by identity. */
public final class Parameter implements IrValue {
  /**
   * The attributes that bear on a call or a launch.
   *
   * @param alignment of what a pointer points to, in bytes, or 0
   * @param pointee the type that {@code byval}, {@code byref} or {@code sret} names
   */
  public record Attributes(Set<Kind> kinds, int alignment, @Nullable IrType pointee) {
    public static final Attributes NONE = new Attributes(Set.of(), 0, null);

    public Attributes {
      kinds = Set.copyOf(kinds);
    }

    public boolean has(Kind kind) {
      return kinds.contains(kind);
    }
  }

  /** The attributes that are kept, by their names in IR. */
  public enum Kind {
    BYVAL,
    BYREF,
    SRET,
    SIGNEXT,
    ZEROEXT,
    INREG,
    NOALIAS
  }

  private final int index;
  private final IrType type;
  private final String name;
  private final Attributes attributes;

  public Parameter(int index, IrType type, String name, Attributes attributes) {
    this.index = index;
    this.type = type;
    this.name = name;
    this.attributes = attributes;
  }

  public int index() {
    return index;
  }

  @Override
  public IrType type() {
    return type;
  }

  public String name() {
    return name;
  }

  public Attributes attributes() {
    return attributes;
  }

  @Override
  public String toString() {
    return "%" + name;
  }
}
