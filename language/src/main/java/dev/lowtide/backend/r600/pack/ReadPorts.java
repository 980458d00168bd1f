package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.base.ShaderPort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds bank swizzles for a group. Operands are read over three cycles, in each of which a channel
 * delivers one GPR; an instruction's swizzle says in which cycle it reads each source. The constant
 * cache delivers two halves of constants.
 */
final class ReadPorts {
  private static final int[][] VECTOR_CYCLES = {
    {0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}
  };
  private static final int[][] TRANS_CYCLES = {{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};

  private final List<Group.Member> members;
  private final Channels channels;
  private final Integer[] chosen;

  private ReadPorts(List<Group.Member> members, Channels channels) {
    this.members = members;
    this.channels = channels;
    chosen = new Integer[members.size()];
  }

  /** A swizzle for each member, or null if none will do. */
  static @Nullable List<Integer> swizzles(List<Group.Member> members, Channels channels) {
    Set<Integer> halves = new HashSet<>();
    for (Group.Member member : members) {
      for (Input source : member.alu().sources()) {
        if (source.plain() instanceof Input.Cached(int buffer, int index)) {
          halves.add(index / 2 * ShaderPort.CONSTANT_BUFFERS + buffer);
        }
      }
    }
    ReadPorts search = new ReadPorts(members, channels);
    return halves.size() <= 2 && search.extend(0, new Input[3 * R600Kernel.CHANNELS])
        ? List.of(search.chosen)
        : null;
  }

  /** {@code ports} says what each channel delivers in each cycle, for the members so far. */
  private boolean extend(int index, @Nullable Input[] ports) {
    if (index == members.size()) {
      return true;
    }
    Group.Member member = members.get(index);
    int[][] swizzles = member.slot() == Group.TRANS ? TRANS_CYCLES : VECTOR_CYCLES;
    List<List<@Nullable Input>> tried = new ArrayList<>();
    for (int swizzle = 0; swizzle < swizzles.length; swizzle++) {
      @Nullable Input[] taken = ports.clone();
      chosen[index] = swizzle;
      if (reserve(member, swizzles[swizzle], taken) && !tried.contains(Arrays.asList(taken))) {
        if (extend(index + 1, taken)) {
          return true;
        }
        tried.add(Arrays.asList(taken));
      }
    }
    return false;
  }

  /** The trans unit takes at most two constants, and those in its first cycles. */
  private boolean reserve(Group.Member member, int[] cycles, @Nullable Input[] ports) {
    List<Input> sources = member.alu().sources();
    int constants = 0;
    for (int index = 0; member.slot() == Group.TRANS && index < sources.size(); index++) {
      constants += isGpr(sources.get(index).plain()) ? 0 : 1;
    }
    for (int index = 0; index < sources.size(); index++) {
      Input source = sources.get(index).plain();
      if (isGpr(source)) {
        int port =
            cycles[index] * R600Kernel.CHANNELS
                + (source instanceof Input.Register register ? channels.of(register) : 0);
        if (cycles[index] < constants || (ports[port] != null && !source.equals(ports[port]))) {
          return false;
        }
        ports[port] = source;
      }
    }
    return constants <= 2;
  }

  private static boolean isGpr(Input source) {
    return source instanceof Input.Register || source instanceof Input.Indexed;
  }
}
