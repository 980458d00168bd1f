package dev.lowtide.run;

import dev.lowtide.ir.Mangling;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts an error about clang's IR into the words of the OpenCL source. */
final class SourceWords {
  private static final Pattern SYMBOL = Pattern.compile("@([\\w.$]*\\w)");
  private static final Pattern OF_IMAGES =
      Pattern.compile("(?:read_image|write_image|get_image_)\\w*");

  private SourceWords() {}

  static String of(String reason) {
    for (Matcher symbol = SYMBOL.matcher(reason); symbol.find(); ) {
      String name = Mangling.sourceName(symbol.group(1));
      if (name.equals("__translate_sampler_initializer")) {
        return "unsupported: images and samplers, and the kernel uses a sampler_t";
      }
      if (OF_IMAGES.matcher(name).matches()) {
        return "unsupported: images and samplers, and the kernel calls " + name;
      }
    }
    return SYMBOL
        .matcher(reason)
        .replaceAll(symbol -> Matcher.quoteReplacement(Mangling.sourceName(symbol.group(1))));
  }
}
