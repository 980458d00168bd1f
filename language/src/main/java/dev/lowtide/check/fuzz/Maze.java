package dev.lowtide.check.fuzz;

import dev.lowtide.ir.IrType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates blocks with edges drawn at random, so that loops may have several entries and exits. An
 * edge back to an earlier block takes fuel, which makes every work-item reach the last block.
 */
final class Maze {
  /** A block. Its first phi is the fuel. */
  private static final class Room {
    final int number;
    final String label;
    final List<Room> successors = new ArrayList<>();
    final List<Datum> phis = new ArrayList<>();
    final List<StringJoiner> phiLines = new ArrayList<>();
    List<Datum> visibleAtEnd = List.of();

    Room(int number, String label) {
      this.number = number;
      this.label = label;
    }
  }

  private final Dice dice;
  private final Code code;
  private final Pool pool;
  private final List<Room> rooms = new ArrayList<>();

  Maze(Dice dice, Code code, Pool pool) {
    this.dice = dice;
    this.code = code;
    this.pool = pool;
    List<IrType> types = new ArrayList<>(List.of(IrType.I32));
    Stream.generate(dice::type).limit(1 + dice.below(3)).forEach(types::add);
    int last = 2 + dice.below(5);
    for (int number = 0; number <= last; number++) {
      Room room = new Room(number, code.newName("block"));
      for (IrType type : types) {
        room.phis.add(new Datum(code.newName("%phi"), type, pool.isUniform()));
        room.phiLines.add(
            new StringJoiner(", ", "  " + room.phis.getLast().text() + " = phi " + type + " ", ""));
      }
      rooms.add(room);
    }
    for (Room room : rooms.subList(0, last)) {
      Set<Integer> targets =
          new LinkedHashSet<>(List.of(Math.min(last, room.number + (dice.percent(75) ? 1 : 2))));
      for (int extra = dice.pick(List.of(0, 1, 1, 1, 1, 1, 3)); extra > 0; extra--) {
        targets.add(1 + dice.below(last));
      }
      targets.forEach(target -> room.successors.add(rooms.get(target)));
    }
  }

  /** Writes the blocks, with {@code body} in each, and returns the phis of the last. */
  List<Datum> write(Runnable body) {
    List<Room> order = new ArrayList<>(reachedWithout(null));
    order.remove(rooms.getLast());
    order.add(rooms.getLast());
    for (Room room : order) {
      Datum fuel = room.number == 0 ? pool.index(8) : room.phis.getFirst();
      if (room.number > 0) {
        Room dominator =
            order.reversed().stream()
                .filter(other -> !other.equals(room) && !reachedWithout(other).contains(room))
                .findFirst()
                .orElseThrow();
        code.startBlock(room.label);
        room.phiLines.forEach(code::addOpen);
        pool.reset(dominator.visibleAtEnd);
        room.phis.forEach(pool::add);
      }
      if (!room.successors.isEmpty()) {
        body.run();
        leave(room, fuel);
      }
    }
    return rooms.getLast().phis;
  }

  /** Breadth first, so that a block comes after its dominators. */
  private List<Room> reachedWithout(@Nullable Room avoided) {
    List<Room> reached =
        new ArrayList<>(rooms.subList(0, rooms.getFirst().equals(avoided) ? 0 : 1));
    for (int next = 0; next < reached.size(); next++) {
      for (Room successor : reached.get(next).successors) {
        if (!successor.equals(avoided) && !reached.contains(successor)) {
          reached.add(successor);
        }
      }
    }
    return reached;
  }

  private void leave(Room room, Datum fuel) {
    List<Room> targets = room.successors;
    boolean goesBack = targets.stream().anyMatch(target -> target.number <= room.number);
    Datum left = goesBack ? code.binary("sub", fuel, 1) : fuel;
    for (Room target : targets) {
      for (int index = 0; index < target.phis.size(); index++) {
        IrType type = target.phis.get(index).type();
        Datum value =
            index == 0
                ? left
                : dice.percent(15) ? dice.constant(type, () -> dice.edge(type)) : pool.pick(type);
        target.phiLines.get(index).add("[ " + value.text() + ", %" + code.block() + " ]");
      }
    }
    Datum hasFuel = goesBack ? code.compare("icmp sgt", fuel, Code.constant(IrType.I32, 0)) : null;
    String onward = targets.getFirst().label;
    if (targets.size() == 1) {
      code.add("br label %", onward);
    } else if (targets.size() == 2) {
      Datum wish = pool.pick(IrType.I1);
      Datum turns =
          hasFuel == null ? wish : dice.percent(40) ? hasFuel : code.binary("and", hasFuel, wish);
      code.add("br ", turns, ", label %", targets.getLast().label, ", label %", onward);
    } else {
      Datum wish = pool.index(4);
      Datum choice =
          hasFuel == null ? wish : code.select(hasFuel, wish, Code.constant(IrType.I32, 0));
      String cases =
          IntStream.range(1, targets.size())
              .mapToObj(n -> "i32 " + n + ", label %" + targets.get(n).label)
              .collect(Collectors.joining(" "));
      code.add("switch ", choice, ", label %", onward, " [ ", cases, " ]");
    }
    room.visibleAtEnd = pool.values();
  }
}
