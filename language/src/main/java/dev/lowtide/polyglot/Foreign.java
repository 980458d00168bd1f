package dev.lowtide.polyglot;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import dev.lowtide.run.device.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Questions about a value of any language. */
final class Foreign {
  static final String HIDDEN =
      "is hidden by the context's host access; see HostAccess.Builder.allowArrayAccess and allowBufferAccess";

  private static final InteropLibrary INTEROP = InteropLibrary.getUncached();
  private static final int LONGEST_DESCRIPTION = 80;

  interface Question<T> {
    T ask() throws InteropException;
  }

  private Foreign() {}

  /** For messages that a value has promised to answer. It may have changed its size since. */
  static <T> T ask(Question<T> question) {
    try {
      return question.ask();
    } catch (InteropException e) {
      throw refusal(e);
    }
  }

  static Refusal refusal(InteropException cause) {
    return new Refusal("cannot be accessed: " + cause.getMessage());
  }

  static boolean isNull(Object value) {
    return INTEROP.isNull(value);
  }

  @SuppressWarnings("ReferenceEquality") // Not every language gives its arrays an identity.
  static boolean areIdentical(Object one, Object other) {
    return one == other || INTEROP.isIdentical(one, other, INTEROP);
  }

  static Optional<String> text(Object value) {
    return INTEROP.isString(value)
        ? Optional.of(ask(() -> INTEROP.asString(value)))
        : Optional.empty();
  }

  static Optional<Object> member(Object value, String name) {
    return INTEROP.isMemberReadable(value, name)
        ? Optional.of(ask(() -> INTEROP.readMember(value, name)))
        : Optional.empty();
  }

  /** Whether an exception is an error of the program's, and not the context being stopped. */
  static boolean isError(AbstractTruffleException exception) {
    return ask(() -> INTEROP.getExceptionType(exception)) == ExceptionType.RUNTIME_ERROR;
  }

  /** An int that is not negative. */
  static Optional<Integer> count(Object value) {
    return INTEROP.fitsInInt(value)
        ? Optional.of(ask(() -> INTEROP.asInt(value))).filter(number -> number >= 0)
        : Optional.empty();
  }

  /** An array's length, or -1 for any other value. */
  static long length(Object value) {
    return INTEROP.hasArrayElements(value) ? ask(() -> INTEROP.getArraySize(value)) : -1;
  }

  static Object element(Object array, long index) {
    return ask(() -> INTEROP.readArrayElement(array, index));
  }

  static List<Object> elements(Object array) {
    return LongStream.range(0, length(array)).mapToObj(index -> element(array, index)).toList();
  }

  /** A few words for a message. */
  static String describe(Object value) {
    if (isNull(value)) {
      return "null";
    }
    if (length(value) >= 0) {
      return "an array of "
          + length(value)
          + typeName(value).map(name -> " (" + name + ")").orElse("");
    }
    Optional<String> hiddenArray = typeName(value).filter(name -> name.endsWith("[]"));
    if (hiddenArray.isPresent()) {
      return "a value of type " + hiddenArray.get() + ", which " + HIDDEN;
    }
    String shown =
        text(value)
            .map(string -> '"' + string + '"')
            .or(
                () ->
                    INTEROP.isNumber(value)
                        ? Optional.empty()
                        : typeName(value).map(name -> "a value of type " + name))
            .orElseGet(() -> text(INTEROP.toDisplayString(value, false)).orElse(""));
    return shown.length() > LONGEST_DESCRIPTION
        ? shown.substring(0, LONGEST_DESCRIPTION) + "..."
        : shown;
  }

  static Optional<String> typeName(Object value) {
    return INTEROP.hasMetaObject(value)
        ? text(ask(() -> INTEROP.getMetaSimpleName(INTEROP.getMetaObject(value))))
        : Optional.empty();
  }
}
