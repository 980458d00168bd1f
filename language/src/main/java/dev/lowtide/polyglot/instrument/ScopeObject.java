package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;

/** The variables of one call, as tools ask for them. A function's blocks make one scope. */
@ExportLibrary(InteropLibrary.class)
final class ScopeObject implements TruffleObject {
  private final Environment environment;
  private final RootNode function;

  ScopeObject(Environment environment, RootNode function) {
    this.environment = environment;
    this.function = function;
  }

  @ExportMessage
  boolean isScope() {
    return true;
  }

  @ExportMessage
  boolean hasLanguage() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Class<? extends TruffleLanguage<?>> getLanguage() {
    return environment.mirror().languageClass();
  }

  @ExportMessage
  @TruffleBoundary
  Object toDisplayString(@SuppressWarnings("unused") boolean allowSideEffects) {
    return function.getName();
  }

  @ExportMessage
  boolean hasSourceLocation() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  SourceSection getSourceLocation() {
    return function.getSourceSection();
  }

  @ExportMessage
  boolean hasMembers() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object getMembers(@SuppressWarnings("unused") boolean includeInternal) {
    return new Sequence(environment.names());
  }

  @ExportMessage
  @TruffleBoundary
  boolean isMemberReadable(String name) {
    return environment.find(name).isPresent();
  }

  @ExportMessage
  @TruffleBoundary
  Object readMember(String name) throws UnknownIdentifierException {
    return DatumObject.of(
        environment.find(name).orElseThrow(() -> UnknownIdentifierException.create(name)));
  }
}
