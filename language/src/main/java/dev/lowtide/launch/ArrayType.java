package dev.lowtide.launch;

/**
 * So many scalars or vectors, such as {@code float3[10]}. A vector of three takes the room of four.
 * Its components are numbered without that padding, as a launch file lists them.
 */
public record ArrayType(ScalarType scalar, int lanes, int length) {
  /** The size of the largest buffer. */
  public static final int MAX_BYTES = 2047 << 20;

  public int elementSize() {
    return scalar.size() * (lanes == 3 ? 4 : lanes);
  }

  public int size() {
    return elementSize() * length;
  }

  /** The array without the elements in its first bytes. */
  public ArrayType without(int bytes) {
    return new ArrayType(scalar, lanes, length - bytes / elementSize());
  }

  public int components() {
    return lanes * length;
  }

  public int offsetOf(int component) {
    return component / lanes * elementSize() + component % lanes * scalar.size();
  }

  public long read(byte[] bytes, int component) {
    return scalar.read(bytes, offsetOf(component));
  }

  /** Names what is at a byte offset, such as {@code [4]}, or {@code [4].s2} in a vector. */
  public String subscriptAt(int offset) {
    String lane =
        lanes == 1 ? "" : ".s" + Integer.toHexString(offset % elementSize() / scalar.size());
    return "[" + offset / elementSize() + "]" + lane;
  }

  public String elementName() {
    return scalar + (lanes == 1 ? "" : Integer.toString(lanes));
  }

  @Override
  public String toString() {
    return elementName() + "[" + length + "]";
  }
}
