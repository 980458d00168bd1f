package dev.lowtide.check.inputs;

import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.SourceParameter;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Contents;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.ImageContents;
import dev.lowtide.launch.ImageShape;
import dev.lowtide.launch.Sampler;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Generates images and samplers, whose buffers cannot hold just any bytes. */
final class ImageInputs {
  private static final int LONGEST_SIDE = 4096;
  private static final int MOST_PIXELS = 1 << 18;

  private ImageInputs() {}

  /** An argument, if the parameter is an image or a sampler. An image covers the grid. */
  static Optional<ArgumentSpec> of(
      IrFunction kernel, Parameter parameter, GridSpec grid, Random random) {
    SourceParameter source = SourceParameter.of(kernel, parameter.index());
    if (source.isSampler()) {
      var sampler =
          new Sampler(
              random.nextBoolean(),
              pick(List.of(Sampler.Addressing.values()), random),
              pick(List.of(Sampler.Filter.values()), random));
      return Optional.of(sampler.argument(kernel.location()));
    }
    return ImageShape.Kind.ofType(source.baseType())
        .map(kind -> shape(kind, grid, random))
        .map(
            shape ->
                ImageContents.argument(
                    shape,
                    shape.pixelType(),
                    Contents.random(random.nextLong()),
                    kernel.location()));
  }

  private static ImageShape shape(ImageShape.Kind kind, GridSpec grid, Random random) {
    ImageShape.ChannelType type = pick(List.of(ImageShape.ChannelType.values()), random);
    ImageShape.Order order =
        pick(Stream.of(ImageShape.Order.values()).filter(o -> o.takes(type)).toList(), random);
    IntUnaryOperator side =
        axis ->
            Math.clamp((long) grid.global().get(axis) + grid.offset().get(axis), 4, LONGEST_SIDE);
    int width = side.applyAsInt(0);
    int height = kind.dimensions > 1 ? Math.min(side.applyAsInt(1), MOST_PIXELS / width) : 1;
    int last =
        Math.min(side.applyAsInt(Math.min(kind.dimensions, 2)), MOST_PIXELS / width / height);
    return new ImageShape(
        kind,
        order,
        type,
        width,
        height,
        kind.dimensions > 2 ? last : 1,
        kind.isArray() ? last : 1);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
