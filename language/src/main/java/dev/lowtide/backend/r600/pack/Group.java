package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.common.MachineStep;
import dev.lowtide.backend.r600.code.Alu;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Up to five ALU instructions that execute together: one for each channel, and one in the trans
 * slot. A group never changes; adding to it gives another, if the hardware's limits allow.
 */
public final class Group implements MachineStep {
  public static final int TRANS = 4;

  static final Group EMPTY = new Group(List.of(), List.of());

  private static final int MOST_LITERALS = 4;

  /** An instruction in its slot. {@code channel} is its result's. */
  public record Member(Alu alu, int slot, int channel) {}

  private final List<Member> members;
  private final List<Integer> swizzles;

  private Group(List<Member> members, List<Integer> swizzles) {
    this.members = members;
    this.swizzles = swizzles;
  }

  /** In the order of their slots. */
  public List<Member> members() {
    return members;
  }

  /** The bank swizzle of the member at an index. */
  public int swizzle(int index) {
    return swizzles.get(index);
  }

  public List<Input> literals() {
    return literals(members);
  }

  private static List<Input> literals(List<Member> members) {
    List<Input> literals = new ArrayList<>();
    for (Member member : members) {
      for (Input source : member.alu().sources()) {
        if (source.isLiteral() && !literals.contains(source.plain())) {
          literals.add(source.plain());
        }
      }
    }
    return literals;
  }

  /** The windows of constants that some groups read. */
  public static SequencedSet<Integer> windows(List<Group> groups) {
    SequencedSet<Integer> windows = new LinkedHashSet<>();
    for (Group group : groups) {
      for (Member member : group.members) {
        for (Input source : member.alu().sources()) {
          if (source.plain() instanceof Input.Cached constant) {
            windows.add(constant.window());
          }
        }
      }
    }
    return windows;
  }

  /** The 64-bit words that it takes in a clause. */
  public int words() {
    return members.size() + Math.ceilDiv(literals().size(), 2);
  }

  @Override
  public List<Input.Register> read() {
    List<Input.Register> registers = new ArrayList<>();
    members.forEach(member -> member.alu().addRead(registers));
    return registers;
  }

  @Override
  public List<Input.Register> written() {
    List<Input.Register> registers = new ArrayList<>();
    members.forEach(member -> member.alu().addWritten(registers));
    return registers;
  }

  /** The group with one more instruction, or null if there is no room. */
  @Nullable Group with(Alu alu, Channels channels) {
    Member member = seat(alu, channels);
    if (member == null) {
      return null;
    }
    int place = 0;
    for (Member other : members) {
      if (clashes(alu, other.alu())) {
        return null;
      }
      place += other.slot() < member.slot() ? 1 : 0;
    }
    List<Member> joined = new ArrayList<>(members);
    joined.add(place, member);
    List<Integer> found =
        literals(joined).size() <= MOST_LITERALS ? ReadPorts.swizzles(joined, channels) : null;
    return found == null ? null : new Group(joined, found);
  }

  /** A barrier stands alone. AR.x serves one instruction at a time, and so does the LDS. */
  private static boolean clashes(Alu one, Alu other) {
    return one.op() == AluOp.GROUP_BARRIER
        || other.op() == AluOp.GROUP_BARRIER
        || (one.usesIndex() && other.usesIndex())
        || (usesLds(one) && usesLds(other));
  }

  private static boolean usesLds(Alu alu) {
    return alu.op().isLds() || alu.sources().contains(Input.Special.OQAP);
  }

  /**
   * The encoding has no field for the slot: an instruction is in the trans one if its channel's is
   * taken.
   */
  private @Nullable Member seat(Alu alu, Channels channels) {
    AluOp.Unit unit = alu.op().unit();
    int fixed =
        alu.result() instanceof Input.Register register
            ? channels.of(register)
            : alu.usesIndex() || unit == AluOp.Unit.FIRST ? 0 : -1;
    for (int step = 0;
        unit != AluOp.Unit.TRANS && step < (fixed < 0 ? R600Kernel.CHANNELS : 1);
        step++) {
      int channel = fixed < 0 ? (channels.suggestion() + step) % R600Kernel.CHANNELS : fixed;
      if (isFree(channel)) {
        return new Member(alu, channel, channel);
      }
    }
    boolean mayUseTrans =
        unit == AluOp.Unit.TRANS
            || (unit == AluOp.Unit.ANY
                && !alu.usesIndex()
                && !alu.sources().contains(Input.Special.OQAP));
    return mayUseTrans && isFree(TRANS)
        ? new Member(alu, TRANS, fixed < 0 ? channels.suggestion() : fixed)
        : null;
  }

  private boolean isFree(int slot) {
    for (Member member : members) {
      if (member.slot() == slot) {
        return false;
      }
    }
    return true;
  }
}
