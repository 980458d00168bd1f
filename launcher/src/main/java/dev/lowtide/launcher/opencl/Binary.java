package dev.lowtide.launcher.opencl;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lowtide.api.OpenClSource;
import dev.lowtide.api.Target;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/**
 * A program's binary: its sources, with their headers and options. So a program that keeps its
 * binaries is checked against its source too, and follows {@code --compiler} and {@code --rules}.
 */
record Binary(Target target, Type type, List<OpenClSource> sources) {
  /** With OpenCL's numbers. */
  enum Type {
    COMPILED_OBJECT(1),
    LIBRARY(2),
    EXECUTABLE(4);

    final int number;

    Type(int number) {
      this.number = number;
    }
  }

  private static final String FORMAT = "Lowtide OpenCL program 1";

  byte[] toBytes() {
    var all = new JsonArray();
    for (OpenClSource source : sources) {
      var options = new JsonArray();
      source.options().forEach(options::add);
      var one = new JsonObject();
      one.addProperty("name", source.name());
      one.add("options", options);
      one.addProperty("text", source.text());
      all.add(one);
    }
    var binary = new JsonObject();
    binary.addProperty("format", FORMAT);
    binary.addProperty("target", target.name());
    binary.addProperty("type", type.name());
    binary.add("sources", all);
    return binary.toString().getBytes(StandardCharsets.UTF_8);
  }

  /** The binary that some bytes are, if they are one. */
  static Optional<Binary> of(byte[] bytes) {
    try {
      // Programs that store a binary as a string give its last zero back too.
      JsonObject binary =
          JsonParser.parseString(new String(bytes, StandardCharsets.UTF_8).trim())
              .getAsJsonObject();
      var read =
          new Binary(
              Target.valueOf(binary.get("target").getAsString()),
              Type.valueOf(binary.get("type").getAsString()),
              binary.getAsJsonArray("sources").asList().stream().map(Binary::source).toList());
      return Optional.of(read)
          .filter(
              _ -> binary.get("format").getAsString().equals(FORMAT) && !read.sources.isEmpty());
    } catch (RuntimeException e) {
      return Optional.empty(); // Gson has several exceptions for JSON of another shape.
    }
  }

  private static OpenClSource source(JsonElement element) {
    JsonObject source = element.getAsJsonObject();
    return new OpenClSource(
        source.get("name").getAsString(),
        source.get("text").getAsString(),
        source.getAsJsonArray("options").asList().stream().map(JsonElement::getAsString).toList());
  }
}
