package dev.lowtide.launcher.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One call of the API. Its arguments are read by the names that the specification gives them. */
final class Call {
  /** Any larger size is read as this one, so that sums of sizes do not wrap. */
  static final long HUGE = 1L << 58;

  /** No process has memory below this address. Such a pointer is a number, passed by mistake. */
  private static final long FIRST_ADDRESS = 4096;

  private static final long LAST_ADDRESS = 1L << 57;

  final Platform platform;
  private final ApiFunction function;
  private final long arguments;

  /** Takes the address of the arguments, each of which is a word. */
  Call(Platform platform, ApiFunction function, long arguments) {
    this.platform = platform;
    this.function = function;
    this.arguments = arguments;
  }

  boolean has(String name) {
    return function.parameters().contains(name);
  }

  /** The name of a parameter, for code that several functions share. */
  String name(int position) {
    return function.parameters().get(position);
  }

  long word(String name) {
    int position = function.parameters().indexOf(name);
    if (position < 0) {
      throw new IllegalArgumentException(function.name() + " has no parameter " + name);
    }
    return Host.word(arguments, position);
  }

  int integer(String name) {
    return (int) word(name);
  }

  /** A {@code cl_uint}. */
  long count(String name) {
    return Integer.toUnsignedLong(integer(name));
  }

  long size(String name) {
    return asSize(word(name));
  }

  static long asSize(long word) {
    return word < 0 ? HUGE : Math.min(word, HUGE);
  }

  /** A product of sizes, which does not wrap either. */
  static long times(long first, long second) {
    return (double) first * second >= (double) HUGE ? HUGE : first * second;
  }

  /** A pointer that may be null. */
  long optional(String name) {
    long address = word(name);
    if (address != 0 && !isAddress(address)) {
      throw Status.INVALID_VALUE.because("{} is {}, which is no address", name, Host.hex(address));
    }
    return address;
  }

  static boolean isAddress(long address) {
    return address >= FIRST_ADDRESS && address < LAST_ADDRESS;
  }

  long pointer(String name) {
    long address = optional(name);
    Status.INVALID_VALUE.unless(address != 0, "{} is NULL", name);
    return address;
  }

  /** A pointer to so many bytes, all of which the process must have. */
  long data(String name, long size, Status error) {
    long address = word(name);
    error.unless(address != 0, "{} is NULL", name);
    error.unless(
        isAddress(address) && Host.isMapped(address, size),
        "{} does not point to {} bytes of memory",
        name,
        size);
    return address;
  }

  String string(String name) {
    return Host.string(pointer(name));
  }

  /** An array of words and its length, of which both or neither must be zero. */
  List<Long> list(String length, String name, Status error) {
    long count = count(length);
    long array = optional(name);
    if ((count == 0) != (array == 0)) {
      throw error.because("{} is {}, but {} is {}", length, count, name, Host.hex(array));
    }
    if (count > Long.BYTES) {
      data(name, count * Long.BYTES, error);
    }
    List<Long> words = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      words.add(Host.word(array, i));
    }
    return words;
  }

  <T extends Resource> T object(String name, HandleType<T> type) {
    return type.find(platform, name, word(name));
  }

  /** A callback that may be null, but only if its {@code user_data} is too. */
  long notifier() {
    long notifier = optional("pfn_notify");
    Status.INVALID_VALUE.unless(
        notifier != 0 || word("user_data") == 0, "pfn_notify is NULL, but user_data is not");
    return notifier;
  }

  /** Sets a {@code cl_uint} or {@code cl_int} that the client may not want. */
  void setInteger(String name, int value) {
    long address = optional(name);
    if (address != 0) {
      Host.setInteger(address, 0, value);
    }
  }

  void setWord(String name, long value) {
    long address = optional(name);
    if (address != 0) {
      Host.setWord(address, 0, value);
    }
  }

  /** The constant of an enum whose constants have consecutive numbers from {@code first}. */
  static <E extends Enum<E>> Optional<E> constant(Class<E> type, int first, long number) {
    E[] constants = type.getEnumConstants();
    return number >= first && number - first < constants.length
        ? Optional.of(constants[(int) number - first])
        : Optional.empty();
  }

  /** What {@code param_name} asks for, as a {@link #constant}. */
  <E extends Enum<E>> E query(Class<E> type, int first) {
    return constant(type, first, count("param_name")).orElseThrow(this::unknownQuery);
  }

  CallFailure unknownQuery() {
    return Status.INVALID_VALUE.because(
        "param_name is 0x{}, which is no query of this function in OpenCL 1.2",
        Long.toHexString(count("param_name")));
  }

  /** Ends a query with its value. */
  void answer(byte[] value) {
    long target = placeForAnswer(value.length);
    if (target != 0) {
      Host.setBytes(target, value);
    }
  }

  /** Tells the client the size of a query's value, and gives the place for it, if there is one. */
  long placeForAnswer(long size) {
    long target = optional("param_value");
    long room = size("param_value_size");
    Status.INVALID_VALUE.unless(
        target == 0 || room >= size,
        "param_value_size is {}, but the value has {} bytes",
        room,
        size);
    setWord("param_value_size_ret", size);
    return target;
  }
}
