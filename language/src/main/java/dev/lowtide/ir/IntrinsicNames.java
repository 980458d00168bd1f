package dev.lowtide.ir;

import java.util.List;
import java.util.regex.Pattern;

/** Takes the type suffixes off the names of overloaded intrinsics. */
final class IntrinsicNames {
  private static final Pattern TYPE_SUFFIX =
      Pattern.compile("(?:[ifpva]|bf|nxv)[0-9].*|s_.*|sl_.*");

  /** Those whose own name ends in what looks like a type. */
  private static final List<String> ENDING_IN_A_TYPE =
      List.of(
          "llvm.amdgcn.mul.i24",
          "llvm.amdgcn.mulhi.i24",
          "llvm.amdgcn.cvt.pk.i16",
          "llvm.amdgcn.cvt.pknorm.i16");

  private IntrinsicNames() {}

  static String baseName(String name) {
    if (!name.startsWith("llvm.")) {
      return "";
    }
    for (String base : ENDING_IN_A_TYPE) {
      if (name.startsWith(base)) {
        return base;
      }
    }
    int end = name.indexOf('.');
    while (end < name.length()) {
      int dot = name.indexOf('.', end + 1);
      int next = dot < 0 ? name.length() : dot;
      if (TYPE_SUFFIX.matcher(name).region(end + 1, next).matches()) {
        break;
      }
      end = next;
    }
    return name.substring(0, end);
  }
}
