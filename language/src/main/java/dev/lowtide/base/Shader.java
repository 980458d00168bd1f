package dev.lowtide.base;

import java.util.List;

/**
 * How a shader's parameters and its result are split among registers.
 *
 * @param inputs one for each parameter
 * @param initialInputs the inputs of a pixel shader that keep their registers even if unused
 */
public record Shader(Stage stage, List<Input> inputs, List<Field> result, int initialInputs) {
  /**
   * Only a compute shader has real work-groups. The others are launched in groups of at most this
   * size.
   */
  public static final int LARGEST_GRAPHICS_GROUP = 256;

  /** The stages, by the ends of the names of their calling conventions. */
  public enum Stage {
    VS,
    PS,
    GS,
    CS,
    ES,
    HS,
    LS
  }

  /** What a register has above the bits of a narrow value. */
  public enum Fill {
    JUNK,
    ZEROS,
    SIGN,
    /** The value is a half, and the register a float. */
    FLOAT,
    /** Nothing: the value is a bfloat at the top, and zeros are below it. */
    BELOW
  }

  /**
   * One register's share of a value: so many bits, which start {@code offset} bytes into the value
   * as it would lie in memory.
   *
   * @param isScalar whether the register is an SGPR
   */
  public record Field(int offset, int bits, Fill fill, boolean isScalar) {}

  /** A parameter's registers, which are consecutive and of one kind. */
  public record Input(List<Field> fields, boolean isUsed) {
    public boolean isScalar() {
      return fields.getFirst().isScalar();
    }
  }

  /** How many registers the inputs before a parameter take, if none is left out. */
  public int registersBefore(int parameter) {
    return inputs.subList(0, parameter).stream().mapToInt(input -> input.fields().size()).sum();
  }
}
