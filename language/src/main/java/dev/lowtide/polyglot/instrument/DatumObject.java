package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.ir.debug.SourceType.Kind;
import java.util.List;
import java.util.Optional;

/** A {@link Datum} as a value of any language. Its meta-object is its type in the source. */
@ExportLibrary(value = InteropLibrary.class, delegateTo = "contents")
final class DatumObject implements TruffleObject {
  /** Editors fetch all elements at once. An expression reaches the others. */
  private static final int MOST_ELEMENTS = 1024;

  /** A Java number or boolean, or {@link Parts}. */
  final Object contents;

  private final Datum datum;

  private DatumObject(Datum datum, Object contents) {
    this.datum = datum;
    this.contents = contents;
  }

  static DatumObject of(Datum datum) {
    boolean isNumber = datum.type() instanceof SourceType.Scalar && datum.defect().isEmpty();
    return new DatumObject(datum, isNumber ? number(datum) : new Parts(datum));
  }

  /** Java has no unsigned long, so one of 2^63 or more is negative. */
  private static Object number(Datum datum) {
    if (datum.is(Kind.BOOLEAN)) {
      return datum.isTrue();
    }
    return datum.is(Kind.FLOAT) ? (Object) datum.real() : (Object) datum.bits();
  }

  @ExportMessage
  @TruffleBoundary
  Object toDisplayString(@SuppressWarnings("unused") boolean allowSideEffects) {
    return DatumPrinter.print(datum);
  }

  @ExportMessage
  boolean hasMetaObject() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object getMetaObject() {
    return new TypeObject(datum.type().name());
  }

  /** The elements of an array, a vector or a pointer's object, or the fields of a struct. */
  @ExportLibrary(InteropLibrary.class)
  static final class Parts implements TruffleObject {
    private final Datum whole;
    private final List<SourceType.Member> fields;

    Parts(Datum whole) {
      this.whole = whole;
      fields = whole.type() instanceof SourceType.Struct struct ? struct.members() : List.of();
    }

    @ExportMessage
    boolean hasArrayElements() {
      return whole.type() instanceof SourceType.Array || whole.type() instanceof SourceType.Pointer;
    }

    @ExportMessage
    @TruffleBoundary
    long getArraySize() throws UnsupportedMessageException {
      require(hasArrayElements());
      return Math.min(whole.length(), MOST_ELEMENTS);
    }

    @ExportMessage
    @TruffleBoundary
    boolean isArrayElementReadable(long index) {
      return index >= 0 && index < Math.min(whole.length(), MOST_ELEMENTS);
    }

    @ExportMessage
    @TruffleBoundary
    Object readArrayElement(long index)
        throws InvalidArrayIndexException, UnsupportedMessageException {
      require(hasArrayElements());
      if (!isArrayElementReadable(index)) {
        throw InvalidArrayIndexException.create(index);
      }
      return of(whole.element(index));
    }

    @ExportMessage
    boolean hasMembers() {
      return whole.type() instanceof SourceType.Struct;
    }

    @ExportMessage
    @TruffleBoundary
    Object getMembers(@SuppressWarnings("unused") boolean includeInternal)
        throws UnsupportedMessageException {
      require(hasMembers());
      return new Sequence(fields.stream().map(SourceType.Member::name).toList());
    }

    @ExportMessage
    @TruffleBoundary
    boolean isMemberReadable(String name) {
      return field(name).isPresent();
    }

    @ExportMessage
    @TruffleBoundary
    Object readMember(String name) throws UnknownIdentifierException, UnsupportedMessageException {
      require(hasMembers());
      return of(whole.at(field(name).orElseThrow(() -> UnknownIdentifierException.create(name))));
    }

    private Optional<SourceType.Member> field(String name) {
      return fields.stream().filter(field -> field.name().equals(name)).findFirst();
    }

    private static void require(boolean isSupported) throws UnsupportedMessageException {
      if (!isSupported) {
        throw UnsupportedMessageException.create();
      }
    }
  }

  /** A type, which is known by its name. */
  @ExportLibrary(InteropLibrary.class)
  static final class TypeObject implements TruffleObject {
    private final String name;

    TypeObject(String name) {
      this.name = name;
    }

    @ExportMessage
    boolean isMetaObject() {
      return true;
    }

    @ExportMessage(name = "getMetaSimpleName")
    @ExportMessage(name = "getMetaQualifiedName")
    Object name() {
      return name;
    }

    @ExportMessage
    Object toDisplayString(@SuppressWarnings("unused") boolean allowSideEffects) {
      return name;
    }

    /** Truffle hands a tool wrappers of values, so this asks for the type's name. */
    @ExportMessage
    @TruffleBoundary
    boolean isMetaInstance(Object value) throws UnsupportedMessageException {
      InteropLibrary interop = InteropLibrary.getUncached();
      return interop.hasMetaObject(value)
          && interop.getMetaObject(value) instanceof TypeObject type
          && type.name.equals(name);
    }
  }
}
