package dev.lowtide.polyglot;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.source.SourceSection;
import org.jspecify.annotations.Nullable;

/** Bad input or a kernel's fault, which the embedder gets as a {@code PolyglotException}. */
@ExportLibrary(InteropLibrary.class)
final class LowtideException extends AbstractTruffleException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable SourceSection place;
  private final ExceptionType type;

  /** An error in a call, reported at the kernel that it concerns. */
  LowtideException(String reason, SourceSection place) {
    this(
        "%s:%d:%d: error: %s"
            .formatted(
                SharedProgram.nameOf(place.getSource()),
                place.getStartLine(),
                place.getStartColumn(),
                reason),
        place,
        ExceptionType.RUNTIME_ERROR);
  }

  LowtideException(String message, @Nullable SourceSection place, ExceptionType type) {
    super(message);
    this.place = place;
    this.type = type;
  }

  @ExportMessage
  ExceptionType getExceptionType() {
    return type;
  }

  @ExportMessage
  boolean hasSourceLocation() {
    return place != null;
  }

  @ExportMessage(name = "getSourceLocation")
  SourceSection place() throws UnsupportedMessageException {
    if (place == null) {
      throw UnsupportedMessageException.create();
    }
    return place;
  }
}
