package dev.lowtide.ir;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import org.jspecify.annotations.Nullable;

/** A variable of the module. As a value, it is the variable's address. */
public final class GlobalVariable implements Constant {
  private final String name;
  private final IrType valueType;
  private final IrType.PointerType type;
  private final boolean constant;
  private final SourceLocation location;
  private int alignment;
  private @Nullable Constant initializer;
  private @Nullable InputException unsupported;

  public GlobalVariable(
      String name, IrType valueType, int addressSpace, boolean constant, SourceLocation location) {
    this.name = name;
    this.valueType = valueType;
    this.type = new IrType.PointerType(addressSpace);
    this.constant = constant;
    this.location = location;
  }

  public String name() {
    return name;
  }

  @Override
  public IrType.PointerType type() {
    return type;
  }

  public IrType valueType() {
    return valueType;
  }

  public int addressSpace() {
    return type.addressSpace();
  }

  public boolean isConstant() {
    return constant;
  }

  public SourceLocation location() {
    return location;
  }

  /** The stated alignment in bytes, or 0; see {@link DataLayout#alignment(GlobalVariable)}. */
  public int alignment() {
    return alignment;
  }

  public void setAlignment(int alignment) {
    this.alignment = alignment;
  }

  /**
   * The first value, which may hold the addresses of globals; null for an external variable.
   *
   * @throws InputException if the variable is {@link #unsupported}
   */
  public @Nullable Constant initializer() {
    if (unsupported != null) {
      throw unsupported;
    }
    return initializer;
  }

  public void setInitializer(Constant initializer) {
    this.initializer = initializer;
  }

  /** Why no kernel can use this variable, if so. */
  public @Nullable InputException unsupported() {
    return unsupported;
  }

  public void markUnsupported(InputException reason) {
    unsupported = reason;
  }

  @Override
  public String toString() {
    return "@" + name;
  }
}
