package dev.lowtide.reference;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.ArrayList;
import java.util.List;

/** Where a kernel's arguments lie in the segment that {@code kernarg.segment.ptr} points to. */
record ArgumentBlock(List<Field> fields, int size) {
  /** The place of one parameter; for one that is passed by reference, of what it refers to. */
  record Field(Parameter parameter, int offset, int size, boolean byReference) {}

  private static final int LIMIT = 1 << 20;

  static ArgumentBlock of(IrFunction kernel, DataLayout layout) {
    kernel.blocks(); // An unsupported kernel may have parameters that have no layout.
    List<Field> fields = new ArrayList<>();
    long end = 0;
    for (Parameter parameter : kernel.parameters()) {
      IrType pointee =
          parameter.attributes().has(Parameter.Kind.SRET) ? null : parameter.attributes().pointee();
      IrType type = pointee != null ? pointee : parameter.type();
      int stated = pointee != null ? parameter.attributes().alignment() : 0;
      long offset = DataLayout.alignUp(end, stated != 0 ? stated : layout.alignment(type));
      end = offset + layout.allocationSize(type);
      if (end > LIMIT) {
        throw new InputException(
            kernel.location(), "the arguments are larger than the limit of " + LIMIT + " bytes");
      }
      fields.add(new Field(parameter, (int) offset, (int) (end - offset), pointee != null));
    }
    return new ArgumentBlock(fields, (int) DataLayout.alignUp(end, 4));
  }

  /** Emits the steps that give each parameter its value. */
  List<List<Scalar>> load(Assembler a) {
    int segment = Registers.of(WorkItemIntrinsic.Kind.KERNARG_POINTER, 0);
    List<List<Scalar>> values = new ArrayList<>();
    for (Field field : fields) {
      IrType type = field.parameter().type();
      values.add(
          field.byReference()
              ? List.of(
                  MemoryOperations.advance(
                      a,
                      new Scalar(segment, a.layout().bits(type)),
                      a.constant(1, 0),
                      0,
                      field.offset()))
              : MemoryOperations.load(a, new Place(a.source(), segment, field.offset(), 1), type));
    }
    return values;
  }
}
