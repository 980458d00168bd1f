package dev.lowtide.launch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the properties of an image or a sampler: pairs of words such as {@code image_width 8}. */
final class ImageParser {
  private static final Set<String> OF_IMAGES =
      Set.of(
          "image_type",
          "image_width",
          "image_height",
          "image_depth",
          "image_array_size",
          "image_channel_order",
          "image_channel_data_type");
  private static final Set<String> OF_SAMPLERS =
      Set.of("normalized_coords", "addressing_mode", "filter_mode");

  private final Word first;
  private final Map<String, Word> properties = new HashMap<>();
  private final List<Word> others = new ArrayList<>();

  /** Takes the words of an argument, from {@code image} or {@code sampler} on. */
  ImageParser(List<Word> words) {
    first = words.getFirst();
    Set<String> known = first.is("image") ? OF_IMAGES : OF_SAMPLERS;
    for (int i = 0; i < words.size(); i++) {
      Word word = words.get(i);
      String name = word.text().toLowerCase(Locale.ROOT);
      if (!known.contains(name)) {
        if (i > 0 && (first.is("sampler") || name.startsWith("image_"))) {
          throw word.expected("one of " + String.join(", ", known.stream().sorted().toList()));
        }
        others.add(word);
      } else if (++i == words.size()) {
        throw word.error(name + " has no value");
      } else if (properties.put(name, words.get(i)) != null) {
        throw word.error(name + " is given twice");
      }
    }
  }

  /** The words without the properties. */
  List<Word> others() {
    return others;
  }

  Sampler sampler() {
    return new Sampler(
        choice("normalized_coords", "0", "1", "false", "true").matches("1|true"),
        choice("addressing_mode", Sampler.Addressing.values()),
        choice("filter_mode", Sampler.Filter.values()));
  }

  ImageShape shape() {
    ImageShape.Kind kind = choice("image_type", ImageShape.Kind.values());
    var shape =
        new ImageShape(
            kind,
            choice("image_channel_order", ImageShape.Order.values()),
            choice("image_channel_data_type", ImageShape.ChannelType.values()),
            size("image_width", true, kind),
            size("image_height", kind.dimensions > 1, kind),
            size("image_depth", kind.dimensions > 2, kind),
            size("image_array_size", kind.isArray(), kind));
    if (!shape.order().takes(shape.type())) {
      throw value("image_channel_data_type")
          .error("OpenCL has no format with " + shape.order() + " and " + shape.type());
    }
    if (!shape.fits()) {
      throw first.error(
          "the image is larger than the limit of " + (ArrayType.MAX_BYTES >> 20) + " MiB");
    }
    return shape;
  }

  private int size(String name, boolean isUsed, ImageShape.Kind kind) {
    if (!isUsed && !properties.containsKey(name)) {
      return 1;
    }
    Word word = value(name);
    int size = word.count("a size", Integer.MAX_VALUE);
    if (isUsed ? size == 0 : size > 1) {
      throw word.error(isUsed ? name + " is 0" : "a " + kind + " image has no " + name);
    }
    return Math.max(size, 1);
  }

  @SafeVarargs
  private <T> T choice(String name, T... choices) {
    Word word = value(name);
    return Stream.of(choices)
        .filter(choice -> word.is(choice.toString()))
        .findFirst()
        .orElseThrow(
            () ->
                word.expected(
                    Stream.of(choices)
                        .map(Object::toString)
                        .collect(Collectors.joining(", ", "one of ", ""))));
  }

  private Word value(String name) {
    Word word = properties.get(name);
    if (word == null) {
      throw first.error("the " + first.text() + " needs " + name + " and its value");
    }
    return word;
  }
}
