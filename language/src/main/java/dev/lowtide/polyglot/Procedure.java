package dev.lowtide.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.List;
import java.util.function.Function;

/** A value that can be called. Its body checks the arguments, so that errors have a place. */
@ExportLibrary(InteropLibrary.class)
final class Procedure extends Structure {
  private final Function<List<Object>, Object> body;

  Procedure(String description, Function<List<Object>, Object> body) {
    super(description);
    this.body = body;
  }

  @ExportMessage
  boolean isExecutable() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object execute(Object[] arguments) {
    return body.apply(List.of(arguments));
  }
}
