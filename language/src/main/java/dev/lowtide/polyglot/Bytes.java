package dev.lowtide.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidBufferOffsetException;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A buffer that can only be read. In Java, {@code as(byte[].class)} copies it. */
@ExportLibrary(InteropLibrary.class)
final class Bytes implements TruffleObject {
  private final byte[] bytes;

  Bytes(byte[] bytes) {
    this.bytes = bytes;
  }

  @ExportMessage
  boolean hasBufferElements() {
    return true;
  }

  @ExportMessage
  long getBufferSize() {
    return bytes.length;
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

  private ByteBuffer view(long offset, int length, ByteOrder order)
      throws InvalidBufferOffsetException {
    if (offset < 0 || length < 0 || offset > bytes.length - length) {
      throw InvalidBufferOffsetException.create(offset, length);
    }
    return ByteBuffer.wrap(bytes, (int) offset, length).order(order);
  }
}
