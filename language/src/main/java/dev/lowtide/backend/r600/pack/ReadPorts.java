package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.base.ShaderPort;
import java.util.ArrayList;
import java.util.List;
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

  /** Stands for a source that needs no port. */
  private static final int FREE = 0;

  private static final int SOURCES = 3;

  private final List<Group.Member> members;

  /**
   * For each source of each member: a number for its register, whose low two bits are its channel.
   */
  private final int[] wanted;

  /** What each channel delivers in each cycle, and how many of the placed sources want that. */
  private final int[] ports = new int[SOURCES * R600Kernel.CHANNELS];

  private final int[] readers = new int[ports.length];
  private final Integer[] chosen;

  /** How many sources of the trans slot are constants, which take its first cycles. */
  private int transConstants;

  private ReadPorts(List<Group.Member> members, Channels channels) {
    this.members = members;
    wanted = new int[SOURCES * members.size()];
    chosen = new Integer[members.size()];
    for (int index = 0; index < members.size(); index++) {
      List<Input> sources = members.get(index).alu().sources();
      for (int source = 0; source < sources.size(); source++) {
        int register = numberOf(sources.get(source).plain(), channels);
        wanted[SOURCES * index + source] = register;
        transConstants += register == FREE && members.get(index).slot() == Group.TRANS ? 1 : 0;
      }
    }
  }

  private static int numberOf(Input source, Channels channels) {
    return switch (source) {
      case Input.Register register -> (register.variable().id() + 1) << 2 | channels.of(register);
      case Input.Indexed(int first) -> ~first << 2;
      default -> FREE;
    };
  }

  /** A swizzle for each member, or null if none will do. */
  static @Nullable List<Integer> swizzles(List<Group.Member> members, Channels channels) {
    ReadPorts search = new ReadPorts(members, channels);
    return search.transConstants <= 2 && search.mayFit() && fitsCache(members) && search.extend(0)
        ? List.of(search.chosen)
        : null;
  }

  private static boolean fitsCache(List<Group.Member> members) {
    List<Integer> halves = new ArrayList<>(3);
    for (Group.Member member : members) {
      for (Input source : member.alu().sources()) {
        if (source.plain() instanceof Input.Cached(int buffer, int index)
            && !halves.contains(index / 2 * ShaderPort.CONSTANT_BUFFERS + buffer)) {
          halves.add(index / 2 * ShaderPort.CONSTANT_BUFFERS + buffer);
        }
      }
    }
    return halves.size() <= 2;
  }

  /** Whether no channel must deliver more registers than there are cycles. It spares a search. */
  private boolean mayFit() {
    int[] counts = new int[R600Kernel.CHANNELS];
    for (int index = 0; index < wanted.length; index++) {
      int first = 0;
      while (wanted[first] != wanted[index]) {
        first++;
      }
      if (first == index && wanted[index] != FREE && ++counts[wanted[index] & 3] > SOURCES) {
        return false;
      }
    }
    return true;
  }

  /** Finds swizzles for the members from an index on. */
  private boolean extend(int index) {
    if (index == members.size()) {
      return true;
    }
    boolean isTrans = members.get(index).slot() == Group.TRANS;
    int[][] swizzles = isTrans ? TRANS_CYCLES : VECTOR_CYCLES;
    long tried = 0;
    for (int swizzle = 0; swizzle < swizzles.length; swizzle++) {
      int[] cycles = swizzles[swizzle];
      long effect = 1L << effect(index, cycles);
      if ((tried & effect) == 0) {
        tried |= effect;
        int placed = reserve(index, cycles, isTrans ? transConstants : 0);
        chosen[index] = swizzle;
        if (placed == SOURCES && extend(index + 1)) {
          return true;
        }
        release(index, cycles, placed);
      }
    }
    return false;
  }

  /**
   * A number below 64, which is the same for swizzles that read the registers in the same cycles.
   */
  private int effect(int index, int[] cycles) {
    int effect = 0;
    for (int source = 0; source < SOURCES; source++) {
      effect = 4 * effect + (wanted[SOURCES * index + source] == FREE ? 0 : cycles[source]);
    }
    return effect;
  }

  /** Takes ports for a member's sources in turn, and returns how many got one. */
  private int reserve(int index, int[] cycles, int firstCycle) {
    for (int source = 0; source < SOURCES; source++) {
      int register = wanted[SOURCES * index + source];
      if (register != FREE) {
        int port = cycles[source] * R600Kernel.CHANNELS + (register & 3);
        if (cycles[source] < firstCycle || (readers[port] > 0 && ports[port] != register)) {
          return source;
        }
        ports[port] = register;
        readers[port]++;
      }
    }
    return SOURCES;
  }

  private void release(int index, int[] cycles, int sources) {
    for (int source = 0; source < sources; source++) {
      int register = wanted[SOURCES * index + source];
      if (register != FREE) {
        readers[cycles[source] * R600Kernel.CHANNELS + (register & 3)]--;
      }
    }
  }
}
