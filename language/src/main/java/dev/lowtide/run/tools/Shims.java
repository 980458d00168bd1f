package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the IR functions through which a program asks about its launch in a GPU's own terms. */
final class Shims {
  /** What a launch can be asked, as an {@code i32}. */
  enum Fact {
    LOCAL_ID,
    GROUP_ID,
    LOCAL_SIZE,
    GLOBAL_SIZE,
    GROUP_COUNT,
    /** The number of dimensions at index 0, then the three global offsets. */
    IMPLICIT_ARGUMENT
  }

  /** A fact at a byte offset. Its value fits the field, and all other bytes are zero. */
  record Field(int offset, Fact fact, int index) {}

  private final Gpu gpu;
  private final StringBuilder functions = new StringBuilder();
  private final Map<String, String> intrinsics = new LinkedHashMap<>();
  private StringBuilder body = new StringBuilder();
  private int count;

  Shims(Gpu gpu) {
    this.gpu = gpu;
  }

  static List<Field> dispatchPacket() {
    List<Field> fields = new ArrayList<>(List.of(new Field(2, Fact.IMPLICIT_ARGUMENT, 0)));
    for (int d = 0; d < 3; d++) {
      fields.add(new Field(4 + 2 * d, Fact.LOCAL_SIZE, d));
      fields.add(new Field(12 + 4 * d, Fact.GLOBAL_SIZE, d));
    }
    return fields;
  }

  static List<Field> mesaImplicitArguments() {
    return IntStream.range(0, 4)
        .mapToObj(i -> new Field(4 * i, Fact.IMPLICIT_ARGUMENT, i))
        .toList();
  }

  /** As in version 5 of HSA's code objects. */
  static List<Field> hsaImplicitArguments() {
    List<Field> fields = new ArrayList<>(List.of(new Field(64, Fact.IMPLICIT_ARGUMENT, 0)));
    for (int d = 0; d < 3; d++) {
      fields.add(new Field(4 * d, Fact.GROUP_COUNT, d));
      fields.add(new Field(12 + 2 * d, Fact.LOCAL_SIZE, d));
      fields.add(new Field(40 + 8 * d, Fact.IMPLICIT_ARGUMENT, 1 + d));
    }
    return fields;
  }

  /** Defines a function with the signature and meaning of {@code foreign}, and returns its name. */
  String standIn(IrFunction foreign) {
    WorkItemIntrinsic intrinsic = WorkItemIntrinsic.of(foreign);
    String result =
        intrinsic == null
            ? ""
            : switch (intrinsic.kind()) {
              case LOCAL_ID, GROUP_ID, LOCAL_SIZE, GLOBAL_SIZE, GROUP_COUNT ->
                  fact(Fact.valueOf(intrinsic.kind().name()), intrinsic.dimension());
              case DISPATCH_POINTER, KERNARG_POINTER, IMPLICIT_ARGUMENT_POINTER ->
                  "null"; // See reader.
              case BARRIER -> barrier();
            };
    String parameters =
        foreign.parameters().stream()
            .map(parameter -> parameter.type().toString())
            .collect(Collectors.joining(", "));
    return define(foreign.returnType(), parameters, result);
  }

  /** Defines a function that gives what a load at {@code offset} would, and returns its name. */
  String reader(List<Field> fields, long offset, IrType type, int bits) {
    String wide = "i" + (bits + 64);
    String all = "0";
    for (Field field : fields) {
      long shift = 8 * (field.offset() - offset);
      if (shift > -32 && shift < bits) {
        String value = emit("zext i32 " + fact(field.fact(), field.index()) + " to " + wide);
        String placed =
            emit((shift < 0 ? "lshr " : "shl ") + wide + " " + value + ", " + Math.abs(shift));
        all = emit("or " + wide + " " + all + ", " + placed);
      }
    }
    String narrow = emit("trunc " + wide + " " + all + " to i" + bits);
    return define(type, "", emit("bitcast i" + bits + " " + narrow + " to " + type));
  }

  /** The functions, and the declarations that {@code program} lacks for them. */
  String text(String program) {
    var text = new StringBuilder(functions);
    intrinsics.forEach(
        (name, type) -> {
          if (!Pattern.compile("(?m)^[ \\t]*declare .*" + Pattern.quote(name) + " *\\(")
              .matcher(program)
              .find()) {
            text.append("declare ").append(type).append(' ').append(name).append("()\n");
          }
        });
    return text.toString();
  }

  private String fact(Fact fact, int index) {
    String axis = "." + "xyz".charAt(index % 3);
    if (gpu == Gpu.R600) {
      return switch (fact) {
        case LOCAL_ID -> call("i32", "r600.read.tidig" + axis);
        case GROUP_ID -> call("i32", "r600.read.tgid" + axis);
        case LOCAL_SIZE -> call("i32", "r600.read.local.size" + axis);
        case GLOBAL_SIZE -> call("i32", "r600.read.global.size" + axis);
        case GROUP_COUNT -> call("i32", "r600.read.ngroups" + axis);
        case IMPLICIT_ARGUMENT -> load("i32", "r600.implicitarg.ptr", 4 * index);
      };
    }
    return switch (fact) {
      case LOCAL_ID -> call("i32", "amdgcn.workitem.id" + axis);
      case GROUP_ID -> call("i32", "amdgcn.workgroup.id" + axis);
      case LOCAL_SIZE ->
          emit("zext i16 " + load("i16", "amdgcn.dispatch.ptr", 4 + 2 * index) + " to i32");
      case GLOBAL_SIZE -> load("i32", "amdgcn.dispatch.ptr", 12 + 4 * index);
      case GROUP_COUNT ->
          emit("udiv i32 " + fact(Fact.GLOBAL_SIZE, index) + ", " + fact(Fact.LOCAL_SIZE, index));
      case IMPLICIT_ARGUMENT -> load("i32", "amdgcn.implicitarg.ptr", 4 * index);
    };
  }

  private String barrier() {
    String name = gpu == Gpu.SI ? "@llvm.amdgcn.s.barrier" : "@llvm.r600.group.barrier";
    intrinsics.put(name, "void");
    body.append("  call void ").append(name).append("()\n");
    return "";
  }

  private String load(String type, String base, int offset) {
    String pointer =
        new IrType.PointerType(gpu == Gpu.SI ? AddressSpace.CONSTANT : AddressSpace.PARAMETER)
            .toString();
    String address =
        emit("getelementptr i8, " + pointer + " " + call(pointer, base) + ", i32 " + offset);
    return emit("load " + type + ", " + pointer + " " + address);
  }

  private String call(String type, String intrinsic) {
    intrinsics.put("@llvm." + intrinsic, type);
    return emit("call " + type + " @llvm." + intrinsic + "()");
  }

  private String emit(String instruction) {
    String name = "%v" + count++;
    body.append("  ").append(name).append(" = ").append(instruction).append('\n');
    return name;
  }

  private String define(IrType type, String parameters, String result) {
    String name = "@lowtide.shim." + count++;
    functions.append(
        "define internal %s %s(%s) alwaysinline convergent {\n%s  ret %1$s %s\n}\n"
            .formatted(type, name, parameters, body, result));
    body = new StringBuilder();
    return name;
  }
}
