package dev.lowtide.run;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Mangling;
import dev.lowtide.ir.parser.Parser;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Moves places in the IR that clang made back to the OpenCL source. Only when an error needs it,
 * the source is compiled again with line tables, which add no lines to the IR's functions.
 */
final class SourceLines {
  private final String file;
  private final Once<NavigableMap<Integer, SourceLocation>> places;

  SourceLines(String file, Supplier<Source.Ir> withLineTables) {
    this.file = file;
    this.places = new Once<>(() -> read(withLineTables));
  }

  /** The name of the IR that was made from {@code file}. */
  static String irName(String file) {
    return "<IR of " + file + ">";
  }

  /** A place in the IR becomes one in the source. Any other stays. */
  SourceLocation translate(SourceLocation place) {
    if (!place.file().equals(irName(file))) {
      return place;
    }
    SourceLocation own = placeOf(place.line());
    SourceLocation.Call call = place.call();
    if (call == null) {
      return own;
    }
    // A built-in function has no lines, so its call stands for it.
    return own.equals(SourceLocation.startOf(file))
        ? translate(call.site())
        : own.within(Mangling.sourceName(call.function()), translate(call.site()));
  }

  /** The same without a guess. A built-in function has no lines, so its call stands for it. */
  Optional<SourceLocation> translateExactly(SourceLocation place) {
    return place.file().equals(irName(file))
        ? Optional.ofNullable(places.get().get(place.line()))
            .filter(found -> !found.equals(SourceLocation.startOf(file)))
            .or(
                () ->
                    Optional.ofNullable(place.call())
                        .flatMap(call -> translateExactly(call.site())))
        : Optional.of(place);
  }

  OptionalInt lineOf(int irLine) {
    SourceLocation place = places.get().get(irLine);
    return place != null && place.file().equals(file)
        ? OptionalInt.of(place.line())
        : OptionalInt.empty();
  }

  private SourceLocation placeOf(int line) {
    Map.Entry<Integer, SourceLocation> nearest = line == 1 ? null : places.get().ceilingEntry(line);
    return nearest == null ? SourceLocation.startOf(file) : nearest.getValue();
  }

  private NavigableMap<Integer, SourceLocation> read(Supplier<Source.Ir> withLineTables) {
    NavigableMap<Integer, SourceLocation> lines = new TreeMap<>();
    try {
      for (IrFunction function : Parser.parse(file, withLineTables.get().text()).functions()) {
        lines.put(function.location().line() - 1, SourceLocation.startOf(file));
        for (BasicBlock block :
            function.unsupported() == null ? function.blocks() : List.<BasicBlock>of()) {
          for (Instruction instruction : block.instructions()) {
            SourceLocation place = instruction.sourceLine();
            if (place != null && place.line() > 0) {
              lines.put(instruction.location().line(), place.expanding(file));
            }
          }
        }
      }
    } catch (InputException e) {
      // The error that is being translated matters more, and gets the start of the file.
    }
    return lines;
  }
}
