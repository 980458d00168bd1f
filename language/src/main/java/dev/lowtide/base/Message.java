package dev.lowtide.base;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Text for the user, in which the places that it names are still data. So a place in clang's IR can
 * be moved to the OpenCL source without reading the text back.
 */
public final class Message {
  public static final Message EMPTY = of();

  /** Each is a {@link SourceLocation} or a string. */
  private final List<Object> parts;

  private Message(List<Object> parts) {
    this.parts = parts;
  }

  /** The parts in a row. Places stay places, also those of other messages; the rest is text. */
  public static Message of(Object... parts) {
    List<Object> flat = new ArrayList<>();
    for (Object part : parts) {
      switch (part) {
        case Message message -> flat.addAll(message.parts);
        case SourceLocation place -> flat.add(place);
        default -> flat.add(part.toString());
      }
    }
    return new Message(flat);
  }

  public Message withPlaces(UnaryOperator<SourceLocation> move) {
    return new Message(
        parts.stream()
            .map(part -> part instanceof SourceLocation place ? move.apply(place) : part)
            .toList());
  }

  @Override
  public String toString() {
    return parts.stream().map(Object::toString).collect(Collectors.joining());
  }
}
