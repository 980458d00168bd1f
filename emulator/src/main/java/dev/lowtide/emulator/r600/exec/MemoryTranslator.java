package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.memory.Paging;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.ControlFlow.Export;
import dev.lowtide.emulator.r600.decode.Fetch;
import dev.lowtide.emulator.r600.isa.RatOpcode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  private final MicrocodeBuilder builder;
  private final Registers registers;
  private final Site site;

  MemoryTranslator(MicrocodeBuilder builder, Registers registers, Site site) {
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
                scratchAddress(
                    scratch.isIndexed() ? index(fetch) : Expression.ZERO, scratch.arrayBase())),
            result);
      }
    }
  }

  private Expression index(Fetch fetch) {
    return registers.gpr(fetch.index().gpr(), fetch.index().channel());
  }

  private void vertex(Fetch.Vertex fetch) {
    if (fetch.endianSwap() != 0 || fetch.bufferIndexMode() != 0) {
      throw Refusal.unsupported("byte order or indexed buffer in a fetch");
    }
    if (fetch.readsConstant()) {
      Expression offset = index(fetch).shl(4).plus(fetch.offset());
      Expression buffer = Registers.CONSTANT_BUFFERS.next(fetch.buffer());
      load(
          Space.GLOBAL_NARROW,
          Address.of(buffer.zeroExtend().plus(offset.zeroExtend())),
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
    Expression offset = index(fetch);
    if (space == Space.RETURNS) {
      requireFinished(
          RETURNED_VALUE, "an atomic's old value is fetched before a WAIT_ACK has waited for it");
      offset = offset.shl(2);
    }
    load(space, Address.of(offset.zeroExtend().plus(fetch.offset())), fetch.result());
  }

  private void load(Space space, Address address, Fetch.Result result) {
    int bits = result.componentBits();
    int size = result.components() * bits / 8;
    List<Expression> dwords =
        Stream.generate(builder::temporary).limit(Math.ceilDiv(size, 4)).toList();
    builder.load(new Access(space, size, Math.min(size, 4), site), address, dwords);
    Map<Expression, Expression> channels = new LinkedHashMap<>();
    for (int channel = 0; channel < 4; channel++) {
      int selector = result.selectors().get(channel);
      Expression value;
      if (selector > 5) {
        continue;
      } else if (selector >= result.components()) {
        boolean isOne = selector == 3 || selector == 5;
        value = Expression.of(!isOne ? 0 : result.isFloat() ? Floats.ONE : 1);
      } else {
        value = dwords.get(selector * bits / 32).lshr(selector * bits);
        value = result.isSigned() ? Bits.signExtend(value, bits) : value.and((1L << bits) - 1);
      }
      channels.put(registers.gpr(result.gpr(), channel), value);
    }
    builder.assign(channels);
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
    Expression index = registers.gpr(export.indexGpr(), 0);
    Expression offset = index.shl(2);
    if (rat.returns() && !export.isAcknowledged()) {
      Expression checked = builder.temporary();
      builder.assign(checked, offset);
      builder.action(
          List.of(index, checked), List.of(checked), new ByteIndexCheck(site, index, checked));
      offset = checked;
    }
    Address address = Address.of(offset.zeroExtend());
    Access dword = new Access(Space.GLOBAL_NARROW, 4, 4, site);
    Expression data = registers.gpr(export.gpr(), 0);
    AtomicOperation update = rat.opcode().update;
    List<Expression> old = List.of(builder.temporary());
    if (update == null) {
      builder.load(dword, address, old);
    } else if (rat.opcode() == RatOpcode.STORE_RAW && !rat.returns()) {
      store(Space.GLOBAL_NARROW, address.value(), export.gpr(), export.componentMask());
    } else if (rat.opcode() == RatOpcode.MSKOR && !rat.returns()) {
      builder.storeMasked(new Access(Space.GLOBAL_NARROW, 1, 1, site), address, data, data.next(3));
    } else {
      Expression first = update.hasTwoOperands() ? data.next(3) : data;
      builder.atomic(dword, address, update, List.of(first), List.of(data), old);
    }
    if (rat.returns() && export.isAcknowledged()) {
      Address slot = Address.of(data.next(1).shl(2).zeroExtend());
      builder.store(new Access(Space.RETURNS, 4, 4, site), slot, old);
      changeUnfinished(0, RETURNED_VALUE);
    }
  }

  /**
   * llc gives its atomics a byte address where the hardware takes an index of dwords. On a card
   * that works only in a buffer at address 0, which is where Mesa puts the first one. A lenient
   * launch behaves as if the buffer lay there.
   */
  private record ByteIndexCheck(Site site, Expression index, Expression address)
      implements WaveAction {
    @Override
    public void run(Wave wave) {
      for (long left = wave.exec(); left != 0; left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        long given = Integer.toUnsignedLong(wave.read(index.number(), lane));
        Mapping mapping = Paging.NARROW.find(wave.memory.pages(), given);
        long offset = given - mapping.base();
        if (mapping.holds(offset, 1)) {
          wave.supervisor.badAccess(
              GpuFault.Kind.ILLEGAL_CODE,
              wave,
              lane,
              site,
              "the atomic's index is the byte address of offset "
                  + offset
                  + " of "
                  + mapping.name()
                  + ", but the hardware counts dwords");
          wave.write(address.number(), lane, (int) (mapping.base() + 4 * offset));
        }
      }
    }
  }

  void scratch(ControlFlow.Scratch scratch) {
    Export export = scratch.export();
    if (export.isRelative() || export.elementSize() != 3) {
      throw Refusal.unsupported("element size or relative register in a scratch write");
    }
    Expression index = export.isIndexed() ? registers.gpr(export.indexGpr(), 0) : Expression.ZERO;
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
          Expression value =
              selector < 4
                  ? registers.gpr(export.gpr() + i, selector)
                  : Expression.of(selector == 4 ? 0 : Floats.ONE);
          builder.export(output.target(i), component, value);
        }
      }
    }
  }

  void waitForWrites() {
    changeUnfinished(SCRATCH_WRITE | RETURNED_VALUE, 0);
  }

  private static Expression scratchAddress(Expression index, int base) {
    Expression element =
        index
            .plus(base)
            .signExtend()
            .shl(Integer.numberOfTrailingZeros(Wave.LANES * SCRATCH_ELEMENT));
    return element.plus(Expression.LANE.times(SCRATCH_ELEMENT).zeroExtend());
  }

  /** Stores each run of a register's channels that the mask enables. */
  private void store(Space space, Expression offset, int gpr, int mask) {
    for (int left = mask; left != 0; ) {
      int first = Integer.numberOfTrailingZeros(left);
      int count = Integer.numberOfTrailingZeros(~(left >> first));
      List<Expression> data =
          IntStream.range(first, first + count)
              .mapToObj(channel -> registers.gpr(gpr, channel))
              .toList();
      builder.store(
          new Access(space, 4 * count, 4, site), Address.of(offset.plus(4L * first)), data);
      left &= -1 << (first + count);
    }
  }

  private void changeUnfinished(int finished, int started) {
    builder.assign(
        Registers.UNFINISHED_WRITES, Registers.UNFINISHED_WRITES.and(~finished).or(started));
  }

  private void requireFinished(int kind, String rule) {
    Site place = site;
    builder.check(
        Registers.UNFINISHED_WRITES.has(kind).not(),
        wave -> {
          throw wave.illegal(place, rule);
        });
  }
}
