package dev.lowtide.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidBufferOffsetException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Bytes as a buffer of any language. In Java, {@code as(byte[].class)} copies them. */
@ExportLibrary(InteropLibrary.class)
class Bytes extends Structure {
  private final ByteBuffer bytes;
  private final int size;
  private final boolean isWritable;

  Bytes(String description, MemorySegment memory) {
    super(description);
    bytes = memory.asByteBuffer();
    size = bytes.capacity();
    isWritable = !memory.isReadOnly();
  }

  static Bytes readOnly(String description, byte[] bytes) {
    return new Bytes(description, MemorySegment.ofArray(bytes).asReadOnly());
  }

  @ExportMessage
  boolean hasBufferElements() {
    return true;
  }

  @ExportMessage
  long getBufferSize() {
    return size;
  }

  @ExportMessage
  @TruffleBoundary
  void readBuffer(long offset, byte[] destination, int start, int length)
      throws InvalidBufferOffsetException {
    view(offset, length, ByteOrder.LITTLE_ENDIAN).get(destination, start, length);
  }

  @ExportMessage
  @TruffleBoundary
  byte readBufferByte(long offset) throws InvalidBufferOffsetException {
    return view(offset, Byte.BYTES, ByteOrder.LITTLE_ENDIAN).get();
  }

  @ExportMessage
  @TruffleBoundary
  short readBufferShort(ByteOrder order, long offset) throws InvalidBufferOffsetException {
    return view(offset, Short.BYTES, order).getShort();
  }

  @ExportMessage
  @TruffleBoundary
  int readBufferInt(ByteOrder order, long offset) throws InvalidBufferOffsetException {
    return view(offset, Integer.BYTES, order).getInt();
  }

  @ExportMessage
  @TruffleBoundary
  long readBufferLong(ByteOrder order, long offset) throws InvalidBufferOffsetException {
    return view(offset, Long.BYTES, order).getLong();
  }

  @ExportMessage
  float readBufferFloat(ByteOrder order, long offset) throws InvalidBufferOffsetException {
    return Float.intBitsToFloat(readBufferInt(order, offset));
  }

  @ExportMessage
  double readBufferDouble(ByteOrder order, long offset) throws InvalidBufferOffsetException {
    return Double.longBitsToDouble(readBufferLong(order, offset));
  }

  @ExportMessage
  boolean isBufferWritable() {
    return isWritable;
  }

  @ExportMessage
  @TruffleBoundary
  void writeBufferByte(long offset, byte value)
      throws InvalidBufferOffsetException, UnsupportedMessageException {
    writable(offset, Byte.BYTES, ByteOrder.LITTLE_ENDIAN).put(value);
  }

  @ExportMessage
  @TruffleBoundary
  void writeBufferShort(ByteOrder order, long offset, short value)
      throws InvalidBufferOffsetException, UnsupportedMessageException {
    writable(offset, Short.BYTES, order).putShort(value);
  }

  @ExportMessage
  @TruffleBoundary
  void writeBufferInt(ByteOrder order, long offset, int value)
      throws InvalidBufferOffsetException, UnsupportedMessageException {
    writable(offset, Integer.BYTES, order).putInt(value);
  }

  @ExportMessage
  @TruffleBoundary
  void writeBufferLong(ByteOrder order, long offset, long value)
      throws InvalidBufferOffsetException, UnsupportedMessageException {
    writable(offset, Long.BYTES, order).putLong(value);
  }

  @ExportMessage
  @TruffleBoundary
  void writeBufferFloat(ByteOrder order, long offset, float value)
      throws InvalidBufferOffsetException, UnsupportedMessageException {
    writable(offset, Float.BYTES, order).putFloat(value);
  }

  @ExportMessage
  @TruffleBoundary
  void writeBufferDouble(ByteOrder order, long offset, double value)
      throws InvalidBufferOffsetException, UnsupportedMessageException {
    writable(offset, Double.BYTES, order).putDouble(value);
  }

  private ByteBuffer writable(long offset, int length, ByteOrder order)
      throws InvalidBufferOffsetException, UnsupportedMessageException {
    if (!isWritable) {
      throw UnsupportedMessageException.create();
    }
    return view(offset, length, order);
  }

  private ByteBuffer view(long offset, int length, ByteOrder order)
      throws InvalidBufferOffsetException {
    if (offset < 0 || length < 0 || offset > size - length) {
      throw InvalidBufferOffsetException.create(offset, length);
    }
    return bytes.slice((int) offset, length).order(order);
  }
}
