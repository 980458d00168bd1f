package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.dispatch.Arguments;
import dev.lowtide.emulator.dispatch.Attachments;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.decode.SiShader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * The registers with which an SI shader starts. s[0:1] lead to its scratch memory. Scalar inputs
 * follow, and then the wave's offset into that memory. The other inputs start at v0.
 */
final class ShaderStart {
  private static final int PIXEL_INPUTS = 16;
  private static final int PERSPECTIVE_MODES = 0xf;
  private static final int INTERPOLATION_MODES = 0x7f;
  private static final int POSITION_W = 1 << 11;

  private record Feed(Attachment.Input input, int register) {}

  private final Attachments attachments;
  private final List<Feed> feeds = new ArrayList<>();
  private final long scratch;
  private int scalars = 2;

  /** {@code descriptor} is the low half of that of the scratch memory. */
  ShaderStart(SiShader shader, KernelHeader header, Arguments arguments, long descriptor) {
    attachments = arguments.attachments();
    byte[] table =
        ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(descriptor).array();
    scratch =
        shader.isCompute()
            ? descriptor
            : arguments.memory().map("the scratch descriptor", table, false).base();
    if (shader.isPixel()) {
      checkMasks(shader);
    }
    int rows = 0;
    int position = 0;
    for (Attachment.Input input : attachments.inputs()) {
      int size = input.fields().size();
      if (input.fields().getFirst().isScalar()) {
        feeds.add(new Feed(input, scalars));
        scalars += size;
        continue;
      }
      int bit = shader.isPixel() && position < PIXEL_INPUTS ? 1 << position++ : 0;
      if ((shader.enabledInputs() & bit) == bit && rows < header.vgprs()) {
        List<Attachment.Field> declared =
            input.fields().subList(0, Math.min(size, header.vgprs() - rows));
        feeds.add(new Feed(new Attachment.Input(input.bytes(), input.stride(), declared), rows));
      }
      if ((shader.allocatedInputs() & bit) == bit) {
        rows += bit == 1 && isAddedMode(shader, input) ? 2 : size;
      }
    }
    if (scalars >= Location.SGPRS) {
      throw new BadObjectException("the launch has more scalar inputs than SI has SGPRs");
    }
  }

  /**
   * Whether input 0 is there only since the hardware needs a mode. It is then a pair, whatever its
   * type. If another mode would do, the compiler has kept the input for dead code that reads it.
   */
  private static boolean isAddedMode(SiShader shader, Attachment.Input first) {
    int others = shader.allocatedInputs() & ~1;
    int modes = (others & POSITION_W) != 0 ? PERSPECTIVE_MODES : INTERPOLATION_MODES;
    return first.fields().getFirst().bits() == 0 && (others & modes) == 0;
  }

  /** A driver may enable any input that has its registers, so it is those that count. */
  private static void checkMasks(SiShader shader) {
    int allocated = shader.allocatedInputs();
    String problem = null;
    if ((shader.enabledInputs() & ~allocated) != 0) {
      problem = "enables an input that SPI_PS_INPUT_ADDR gives no registers";
    } else if ((allocated & INTERPOLATION_MODES) == 0) {
      problem = "enables no interpolation mode, which hangs the GPU";
    } else if ((allocated & POSITION_W) != 0 && (allocated & PERSPECTIVE_MODES) == 0) {
      problem = "enables the position's W without a perspective mode, which hangs the GPU";
    }
    if (problem != null) {
      throw new GpuFault(
          GpuFault.Kind.ILLEGAL_CODE, "pixel shader " + shader.symbol().name() + " " + problem);
    }
  }

  void start(Wave wave, LaunchGrid.Xyz group, int scratchOffset) {
    wave.setPair(0, scratch);
    wave.scalars[scalars] = scratchOffset;
    feeds.forEach(feed -> attachments.feed(feed.input, wave, group, feed.register));
  }
}
