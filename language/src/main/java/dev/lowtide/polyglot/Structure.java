package dev.lowtide.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import dev.lowtide.polyglot.instrument.Sequence;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A value of this language with members that can only be read. */
@ExportLibrary(InteropLibrary.class)
class Structure implements TruffleObject {
  private final String description;
  private final Map<String, Object> members = new LinkedHashMap<>();
  private final Set<String> unlisted = new HashSet<>();

  Structure(String description) {
    this.description = description;
  }

  final Structure put(String name, Object value) {
    members.put(name, value);
    return this;
  }

  final void putUnlisted(String name, Object value) {
    members.put(name, value);
    unlisted.add(name);
  }

  @ExportMessage
  final boolean hasMembers() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  final Object getMembers(boolean includeInternal) {
    return new Sequence(
        members.keySet().stream()
            .filter(name -> includeInternal || !unlisted.contains(name))
            .toList());
  }

  @ExportMessage
  @TruffleBoundary
  final boolean isMemberReadable(String name) {
    return members.containsKey(name);
  }

  @ExportMessage
  @TruffleBoundary
  final boolean isMemberInternal(String name) {
    return unlisted.contains(name);
  }

  @ExportMessage
  @TruffleBoundary
  final Object readMember(String name) throws UnknownIdentifierException {
    Object member = members.get(name);
    if (member == null) {
      throw UnknownIdentifierException.create(name);
    }
    return member;
  }

  @ExportMessage
  @TruffleBoundary
  final boolean isMemberInvocable(String name) {
    return members.get(name) instanceof Procedure;
  }

  @ExportMessage
  final Object invokeMember(String name, Object[] arguments)
      throws UnknownIdentifierException, UnsupportedMessageException {
    if (readMember(name) instanceof Procedure procedure) {
      return procedure.execute(arguments);
    }
    throw UnsupportedMessageException.create();
  }

  @ExportMessage
  final boolean hasLanguage() {
    return true;
  }

  @ExportMessage
  final Class<? extends TruffleLanguage<?>> getLanguage() {
    return LowtideLanguage.class;
  }

  @ExportMessage
  final Object toDisplayString(@SuppressWarnings("unused") boolean allowSideEffects) {
    return description;
  }
}
