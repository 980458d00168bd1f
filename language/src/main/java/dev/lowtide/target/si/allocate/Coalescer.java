package dev.lowtide.target.si.allocate;

import dev.lowtide.machine.LiveRange;
import dev.lowtide.target.si.code.Bank;
import dev.lowtide.target.si.code.Kernel;
import dev.lowtide.target.si.code.MachineBlock;
import dev.lowtide.target.si.code.MachineInstruction;
import dev.lowtide.target.si.code.Opcode;
import dev.lowtide.target.si.code.Operand;
import dev.lowtide.target.si.code.Variable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Removes copies by making one variable part of the other, wherever their dwords are never live at
 * once. That builds tuples in place, and keeps a phi in one register. Inner loops go first.
 */
final class Coalescer {
  private final Lifetimes lifetimes;

  /** Where a variable has gone: a part of another, which may have gone on itself. */
  private final Map<Variable, Operand.Register> homes = new HashMap<>();

  private Coalescer(Lifetimes lifetimes) {
    this.lifetimes = lifetimes;
  }

  static void run(Kernel kernel, Bank bank) {
    Coalescer coalescer = new Coalescer(new Lifetimes(kernel, bank));
    for (MachineBlock block :
        kernel.blocks().stream()
            .sorted(Comparator.comparingInt(MachineBlock::loopDepth).reversed())
            .toList()) {
      for (MachineInstruction instruction : block.instructions()) {
        if (instruction.is(Opcode.COPY)
            && instruction.results().getFirst().isIn(bank)
            && instruction.sources().getFirst().isIn(bank)) {
          coalescer.join(
              coalescer.resolve(instruction.written().getFirst()),
              coalescer.resolve(instruction.read().getFirst()));
        }
      }
    }
    for (MachineBlock block : kernel.blocks()) {
      block.instructions().replaceAll(instruction -> instruction.map(coalescer::resolve));
      block
          .instructions()
          .removeIf(
              instruction ->
                  instruction.is(Opcode.COPY)
                      && instruction.results().equals(instruction.sources()));
    }
  }

  private Operand.Register resolve(Operand.Register register) {
    Operand.Register home = register.variable().whole();
    for (Operand.Register next = homes.get(home.variable());
        next != null;
        next = homes.get(home.variable())) {
      home = new Operand.Register(next.variable(), next.offset() + home.offset(), home.size());
    }
    if (home.variable() == register.variable()) {
      return register;
    }
    homes.put(register.variable(), home);
    return new Operand.Register(
        home.variable(), home.offset() + register.offset(), register.size());
  }

  private void join(Operand.Register to, Operand.Register from) {
    boolean intoSource = from.variable().size() >= to.variable().size();
    Variable host = (intoSource ? from : to).variable();
    Variable guest = (intoSource ? to : from).variable();
    int offset = (from.offset() - to.offset()) * (intoSource ? 1 : -1);
    if (host == guest
        || host.isPinned()
        || guest.isPinned()
        || offset < 0
        || offset + guest.size() > host.size()
        || offset % guest.alignment() != 0) {
      return;
    }
    List<LiveRange> hostRanges = lifetimes.of(host).subList(offset, offset + guest.size());
    List<LiveRange> guestRanges = lifetimes.of(guest);
    if (IntStream.range(0, guest.size())
        .noneMatch(dword -> hostRanges.get(dword).overlaps(guestRanges.get(dword)))) {
      for (int dword = 0; dword < guest.size(); dword++) {
        hostRanges.set(dword, hostRanges.get(dword).union(guestRanges.get(dword)));
      }
      homes.put(guest, new Operand.Register(host, offset, guest.size()));
    }
  }
}
