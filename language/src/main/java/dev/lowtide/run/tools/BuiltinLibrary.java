package dev.lowtide.run.tools;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.Mangling;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The built-in functions that libclc lacks or gets wrong. They are OpenCL C, in the resources of
 * the folder {@code opencl}. Only the parts that a program calls are compiled.
 */
final class BuiltinLibrary {
  /** The error with which {@link #tripwires} stop clang. */
  static final String NEEDED = "this needs Lowtide's built-in functions";

  private BuiltinLibrary() {}

  /**
   * Macros that stop clang at any use of a function that we replace or repair. Once libclc's is
   * linked and inlined, the IR no longer shows that it was called. The preprocessor also finds the
   * names that a header or a pasted token holds, which a search of the source would not.
   */
  static String tripwires() {
    var text = new StringBuilder("#define __lowtide_stop _Pragma(\"GCC error \\\"");
    text.append(NEEDED).append("\\\"\")\n");
    define(text, "printf", "", "", "");
    LibclcRepairs.FUNCTIONS.forEach(name -> define(text, name, "", "", ""));
    List<String> integers =
        List.of("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong");
    for (String width : List.of("", "2", "3", "4", "8", "16")) {
      for (String mode : List.of("_sat", "_sat_rte", "_sat_rtz", "_sat_rtp", "_sat_rtn")) {
        for (String type : integers) {
          define(text, "convert_", type, width, mode);
        }
      }
      for (String mode : List.of("_rtz", "_rtp", "_rtn")) {
        for (String type : List.of("half", "float", "double")) {
          define(text, "convert_", type, width, mode);
        }
        define(text, "vstore_", "half", width, mode);
        define(text, "vstorea_", "half", width, mode);
      }
    }
    return text.toString();
  }

  private static void define(
      StringBuilder text, String verb, String type, String width, String mode) {
    text.append("#define ").append(verb).append(type).append(width).append(mode);
    text.append(" __lowtide_stop\n");
  }

  /**
   * Whether clang's IR calls a function that it does not define, other than intrinsics and those of
   * {@code observed.cl}.
   */
  static boolean hasUndefinedCalls(String ir) {
    for (int at = ir.indexOf("\ndeclare "); at >= 0; at = ir.indexOf("\ndeclare ", at + 1)) {
      int start = ir.indexOf('@', at);
      if (!ir.startsWith("@llvm.", start)
          && !ir.substring(start, ir.indexOf('(', start)).contains("__lowtide_observed_")) {
        return true;
      }
    }
    return false;
  }

  /** The OpenCL C that defines our functions among those that {@code ir} declares. */
  static String sourceFor(String ir) {
    Set<String> parts = new LinkedHashSet<>(List.of("common"));
    Set<String> definitions = new LinkedHashSet<>();
    for (Matcher declared = Names.DECLARED.matcher(ir); declared.find(); ) {
      String name = Mangling.sourceName(declared.group(1));
      Matcher conversion = Names.CONVERSION.matcher(name);
      Matcher store = Names.HALF_STORE.matcher(name);
      if (conversion.matches()) {
        parts.add("conversions");
        definitions.add(conversion(name, conversion));
      } else if (store.matches()) {
        parts.add("conversions");
        definitions.add(halfStore(name, store));
      } else if (Names.MATH.matcher(name).matches()) {
        parts.add("math");
      } else if (Names.WORK_GROUP.matcher(name).matches()) {
        parts.add("work_group");
      } else if (name.startsWith("__lowtide_print_")) {
        parts.add("printf");
      } else if (Names.IMAGES.matcher(name).matches()) {
        parts.add("images");
      }
    }
    var source = new StringBuilder();
    // Images call functions whose names the other parts hide, so they come first.
    parts.stream()
        .sorted(Comparator.comparing(part -> !part.equals("common") && !part.equals("images")))
        .forEach(part -> source.append(read(part)));
    return source + String.join("\n", definitions);
  }

  private static String conversion(String name, Matcher words) {
    String type = words.group("type");
    String width = words.group("width");
    String mode = words.group("mode");
    return width.isEmpty()
        ? "DEFINE_SCALAR_CONVERSION(%s, %s, %s)".formatted(name, type, mode)
        : "DEFINE_VECTOR_CONVERSION(%s, %s, %s, %s)".formatted(name, type, width, mode);
  }

  private static String halfStore(String name, Matcher words) {
    String width = words.group("width");
    String lanes = width.isEmpty() ? "1" : width;
    String stride = name.startsWith("vstorea_half3") ? "4" : lanes;
    return "DEFINE_HALF_STORE(%s, %s, %s, %s, %s)"
        .formatted(name, width, lanes, stride, words.group("mode"));
  }

  static String read(String part) {
    String name = "opencl/" + part + ".cl";
    try (InputStream in = requireNonNull(BuiltinLibrary.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A class of their own, so that a program which needs no library does not compile them. */
  private static final class Names {
    static final Pattern DECLARED = Pattern.compile("(?m)^declare [^@\n]*@(\\w+)\\(");
    static final Pattern CONVERSION =
        Pattern.compile(
            "convert_(?=u?(?:char|short|int|long)\\d*_sat|(?:half|float|double)\\d*_rt[zpn])"
                + "(?<type>[a-z]+)(?<width>2|3|4|8|16|)(?:_sat)?(?<mode>_rt[ezpn]|)");
    static final Pattern HALF_STORE =
        Pattern.compile("vstorea?_half(?<width>2|3|4|8|16|)(?<mode>_rt[zpn])");
    static final Pattern MATH =
        Pattern.compile(
            "mad_hi|asin|asinpi|degrees|exp2|log|radians|rsqrt|tgamma|normalize|step|cross|ldexp"
                + "|smoothstep|bitselect");
    static final Pattern IMAGES =
        Pattern.compile("(read|write|get)_image\\w+|__translate_sampler_initializer");
    static final Pattern WORK_GROUP =
        Pattern.compile(
            "async_work_group_\\w+|wait_group_events|prefetch|(read_|write_)?mem_fence");
  }
}
