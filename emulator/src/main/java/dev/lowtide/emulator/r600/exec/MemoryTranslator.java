package dev.lowtide.emulator.r600.exec;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation.Narrow;
import dev.lowtide.emulator.arithmetic.Computation.Wide;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Outlet;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.memory.Paging;
import dev.lowtide.emulator.memory.Region;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.ControlFlow.Export;
import dev.lowtide.emulator.r600.decode.Fetch;
import dev.lowtide.emulator.r600.isa.RatOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Translates fetches, and the CF instructions that write global or scratch memory. */
final class MemoryTranslator {
  /**
   * The fetch buffer that holds what RAT 0 returns, by Mesa's numbering. Its index counts dwords.
   */
  private static final int RETURN_BUFFER = 160;

  /** A scratch element is a whole GPR, and the 64 lanes' elements lie side by side. */
  static final int SCRATCH_ELEMENT = 16;

  private static final int SCRATCH_WRITE = 1;
  private static final int RETURNED_VALUE = 2;
  private static final int UNACKNOWLEDGED_SCRATCH_WRITE = 4;

  private static final Wide SCRATCH_ADDRESS =
      (index, base, lane, _, _) ->
          ((int) (index + base) * (long) Wave.LANES + lane) * SCRATCH_ELEMENT;
  private static final Narrow CONSTANT_OFFSET = (index, offset, _, _) -> 16 * index + offset;
  private static final Narrow EXTRACT =
      (value, offset, width, _) -> Bits.extractUnsigned(value, offset, width);

  private final RoutineBuilder builder;
  private final Registers registers;
  private final Site site;

  MemoryTranslator(RoutineBuilder builder, Registers registers, Site site) {
    this.builder = builder;
    this.registers = registers;
    this.site = site;
  }

  void fetch(Fetch fetch) {
    Fetch.Result result = fetch.result();
    if (result.isRelative()
        || fetch.index().isRelative()
        || result.usesResourceFormat()
        || result.componentBits() == 0
        || (result.numberFormat() != 1 && !result.isFloat())) {
      throw Refusal.unsupported("format or relative register in a fetch");
    }
    switch (fetch) {
      case Fetch.Vertex vertex -> vertex(vertex);
      case Fetch.Scratch scratch -> {
        if (scratch.elementSize() != 3 || scratch.burstCount() != 0 || scratch.endianSwap() != 0) {
          throw Refusal.unsupported("element size, burst or byte order in a scratch read");
        }
        requireFinished(
            SCRATCH_WRITE, "scratch is read before a WAIT_ACK has waited for the last write to it");
        requireFinished(
            UNACKNOWLEDGED_SCRATCH_WRITE,
            "scratch is read after a write that cannot be waited for; that needs an _ACK type and the MARK bit");
        load(
            Space.SCRATCH,
            Address.of(
                Pair.ZERO,
                scratchAddress(
                    scratch.isIndexed() ? index(fetch) : Operand.ZERO, scratch.arrayBase())),
            result);
      }
    }
  }

  private Operand index(Fetch fetch) {
    return registers.gpr(fetch.index().gpr(), fetch.index().channel());
  }

  private void vertex(Fetch.Vertex fetch) {
    if (fetch.endianSwap() != 0 || fetch.bufferIndexMode() != 0) {
      throw Refusal.unsupported("byte order or indexed buffer in a fetch");
    }
    if (fetch.readsConstant()) {
      Operand offset =
          builder.compute(CONSTANT_OFFSET, index(fetch), Operand.constant(fetch.offset()));
      load(
          Space.GLOBAL_NARROW,
          Address.of(
              Pair.extend(Registers.CONSTANT_BUFFERS.plus(fetch.buffer())), Pair.extend(offset)),
          fetch.result());
      return;
    }
    Space space =
        switch (fetch.buffer()) {
          case 0, 3 -> Space.PARAMETERS;
          case 1 -> Space.GLOBAL_NARROW;
          case 2 -> Space.CONSTANTS;
          case RETURN_BUFFER -> Space.RETURNS;
          default -> throw Refusal.unsupported("fetch buffer " + fetch.buffer());
        };
    Operand offset = index(fetch);
    if (space == Space.RETURNS) {
      requireFinished(
          RETURNED_VALUE, "an atomic's old value is fetched before a WAIT_ACK has waited for it");
      offset = builder.dwordsToBytes(offset);
    }
    load(space, Address.of(Pair.constant(fetch.offset()), Pair.extend(offset)), fetch.result());
  }

  private void load(Space space, Address address, Fetch.Result result) {
    int bits = result.componentBits();
    int size = result.components() * bits / 8;
    boolean isPacked = bits < 32 && result.components() > 1;
    List<Operand> dwords = new ArrayList<>();
    for (int i = 0; i < Math.ceilDiv(size, 4); i++) {
      int channel = isPacked ? -1 : result.selectors().indexOf(i);
      dwords.add(channel < 0 ? builder.temporary() : registers.gpr(result.gpr(), channel));
    }
    builder.load(new Access(space, size, Math.min(size, 4), site), address, dwords);
    for (int channel = 0; channel < 4; channel++) {
      int selector = result.selectors().get(channel);
      if (selector > 5) {
        continue;
      }
      Operand register = registers.gpr(result.gpr(), channel);
      if (selector >= result.components()) {
        boolean isOne = selector == 3 || selector == 5;
        builder.move(register, Operand.constant(!isOne ? 0 : result.isFloat() ? Floats.ONE : 1));
        continue;
      }
      Operand dword = dwords.get(selector * bits / 32);
      if (isPacked) {
        builder.assign(
            register, EXTRACT, dword, Operand.constant(selector * bits), Operand.constant(bits));
      } else if (!dword.equals(register)) {
        builder.move(register, dword);
      }
      if (result.isSigned() && bits < 32) {
        builder.signExtend(register, bits);
      }
    }
  }

  void rat(ControlFlow.Rat rat) {
    Export export = rat.export();
    if (rat.id() != 0
        || rat.indexMode() != 0
        || export.isRelative()
        || export.burstCount() != 0
        || !export.isIndexed()) {
      throw Refusal.unsupported("RAT, burst or addressing mode");
    }
    Pair offset = Pair.extend(builder.dwordsToBytes(registers.gpr(export.indexGpr(), 0)));
    if (rat.returns() && !export.isAcknowledged()) {
      Operand index = registers.gpr(export.indexGpr(), 0);
      builder.acrossLanes(
          List.of(index, offset.low()),
          List.of(offset.low()),
          new ByteIndexCheck(site, index, offset.low()));
    }
    Address address = Address.of(Pair.ZERO, offset);
    Access dword = new Access(Space.GLOBAL_NARROW, 4, 4, site);
    Operand data = registers.gpr(export.gpr(), 0);
    AtomicOperation update = rat.opcode().update;
    Operand old = builder.temporary();
    if (update == null) {
      builder.load(dword, address, List.of(old));
    } else if (rat.opcode() == RatOpcode.STORE_RAW && !rat.returns()) {
      store(Space.GLOBAL_NARROW, offset, export.gpr(), export.componentMask());
    } else if (rat.opcode() == RatOpcode.MSKOR && !rat.returns()) {
      builder.storeMasked(new Access(Space.GLOBAL_NARROW, 1, 1, site), address, data, data.plus(3));
    } else {
      builder.atomic(
          dword,
          address,
          update,
          Pair.extend(update.hasTwoOperands() ? data.plus(3) : data),
          Pair.extend(data),
          new Pair(old, builder.temporary()));
    }
    if (rat.returns() && export.isAcknowledged()) {
      Address slot = Address.of(Pair.ZERO, Pair.extend(builder.dwordsToBytes(data.plus(1))));
      builder.store(new Access(Space.RETURNS, 4, 4, site), slot, List.of(old));
      changeUnfinished(0, RETURNED_VALUE);
    }
  }

  /**
   * llc gives its atomics a byte address where the hardware takes an index of dwords. On a card
   * that works only in a buffer at address 0, which is where Mesa puts the first one. A lenient
   * launch behaves as if the buffer lay there.
   */
  private record ByteIndexCheck(Site site, Operand index, Operand address) implements WaveAction {
    @Override
    @TruffleBoundary
    public void run(Wave wave) {
      for (long left = wave.exec(); left != 0; left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        long given = Bits.unsigned(index.read(wave, lane));
        Region region = Paging.NARROW.find(wave.memory.pages(), given);
        long offset = given - region.base();
        if (offset >= 0 && offset < region.bytes().length) {
          wave.supervisor.badAccess(
              GpuFault.Kind.ILLEGAL_CODE,
              wave,
              lane,
              site,
              "the atomic's index is the byte address of offset "
                  + offset
                  + " of "
                  + region.name()
                  + ", but the hardware counts dwords");
          wave.rows[address.value()][lane] = (int) (region.base() + 4 * offset);
        }
      }
    }
  }

  void scratch(ControlFlow.Scratch scratch) {
    Export export = scratch.export();
    if (export.isRelative() || export.elementSize() != 3) {
      throw Refusal.unsupported("element size or relative register in a scratch write");
    }
    Operand index = export.isIndexed() ? registers.gpr(export.indexGpr(), 0) : Operand.ZERO;
    for (int i = 0; i <= export.burstCount(); i++) {
      store(
          Space.SCRATCH,
          scratchAddress(index, scratch.arrayBase() + i),
          export.gpr() + i,
          export.componentMask());
    }
    changeUnfinished(0, export.isAcknowledged() ? SCRATCH_WRITE : UNACKNOWLEDGED_SCRATCH_WRITE);
  }

  void output(ControlFlow.Output output) {
    Export export = output.export();
    if (export.type() == 3 || output.selectors().contains(6)) {
      throw Refusal.illegal("the export has a reserved type or selector");
    }
    if (export.isRelative()) {
      throw Refusal.unsupported("relative register in an export");
    }
    for (int i = 0; i <= export.burstCount(); i++) {
      for (int component = 0; component < 4; component++) {
        int selector = output.selectors().get(component);
        if (selector < 6) {
          Operand value =
              selector < 4
                  ? registers.gpr(export.gpr() + i, selector)
                  : Operand.constant(selector == 4 ? 0 : Floats.ONE);
          builder.acrossLanes(
              List.of(value), List.of(), Outlet.exporting(output.target(i), component, value));
        }
      }
    }
  }

  void waitForWrites() {
    changeUnfinished(SCRATCH_WRITE | RETURNED_VALUE, 0);
  }

  private Pair scratchAddress(Operand index, int base) {
    Pair address = new Pair(builder.temporary(), builder.temporary());
    builder.assignWide(
        address,
        SCRATCH_ADDRESS,
        List.of(Pair.extend(index), Pair.constant(base), Pair.extend(Operand.LANE)),
        Operand.ZERO);
    return address;
  }

  /** Stores each run of a register's channels that the mask enables. */
  private void store(Space space, Pair offset, int gpr, int mask) {
    for (int left = mask; left != 0; ) {
      int first = Integer.numberOfTrailingZeros(left);
      int count = Integer.numberOfTrailingZeros(~(left >> first));
      List<Operand> data =
          IntStream.range(first, first + count)
              .mapToObj(channel -> registers.gpr(gpr, channel))
              .toList();
      builder.store(
          new Access(space, 4 * count, 4, site),
          Address.of(Pair.constant(4L * first), offset),
          data);
      left &= -1 << (first + count);
    }
  }

  private void changeUnfinished(int finished, int started) {
    Operand flags = Registers.UNFINISHED_WRITES;
    builder.scalar(
        List.of(flags),
        List.of(flags),
        wave -> wave.scalars[flags.value()] = (flags.uniform(wave) & ~finished) | started);
  }

  private void requireFinished(int kind, String rule) {
    Site place = site;
    builder.checked(
        List.of(Registers.UNFINISHED_WRITES),
        List.of(),
        wave -> {
          if ((Registers.UNFINISHED_WRITES.uniform(wave) & kind) != 0) {
            throw wave.illegal(place, rule);
          }
        });
  }
}
