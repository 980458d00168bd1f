package dev.lowtide.launch;

import java.util.Random;
import java.util.SplittableRandom;

/** What fills an array. The bytes are made on demand, so that a launch holds no buffers itself. */
@FunctionalInterface
public interface Contents {
  Contents ZEROS = type -> new byte[type.size()];

  /** A fresh copy of the bytes. */
  byte[] toBytes(ArrayType type);

  /** The buffer that a kernel works on. */
  default Argument toBuffer(ArrayType type) {
    return new Argument.Buffer(toBytes(type));
  }

  /** How many of the first bytes say what an image or a sampler is, and so are no values. */
  default int headerBytes() {
    return 0;
  }

  /** The same kind of contents, with zeros for values. */
  default Contents zeroed() {
    return ZEROS;
  }

  /** The components in {@code pattern}, over and over. */
  static Contents repeating(long[] pattern) {
    return type -> {
      byte[] bytes = new byte[type.size()];
      int period = (int) Math.min((long) pattern.length * type.lanes(), type.components());
      for (int i = 0; i < period; i++) {
        type.scalar().write(bytes, type.offsetOf(i), pattern[i % pattern.length]);
      }
      for (long done = type.offsetOf(period); done < bytes.length; done *= 2) {
        System.arraycopy(bytes, 0, bytes, (int) done, (int) Math.min(done, bytes.length - done));
      }
      return bytes;
    };
  }

  /** Any integers, or floats from -1 to 1, the same on every run. */
  static Contents random(long seed) {
    return type -> {
      var random = new Random(new SplittableRandom(seed).nextLong());
      ScalarType scalar = type.scalar();
      byte[] bytes = new byte[type.size()];
      for (int i = 0; i < type.components(); i++) {
        long bits =
            scalar.isFloat() ? scalar.fromDouble(2 * random.nextDouble() - 1) : random.nextLong();
        scalar.write(bytes, type.offsetOf(i), bits);
      }
      return bytes;
    };
  }
}
