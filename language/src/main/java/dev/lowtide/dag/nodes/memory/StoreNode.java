package dev.lowtide.dag.nodes.memory;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.BitString;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes memory, giving a chain. An integer that is wider than the access is truncated. */
public final class StoreNode extends MemoryNode implements Effect {
  StoreNode(Access access) {
    super(access);
  }

  public Value value() {
    return operand(2);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    long address = readLong(frame, 1);
    if (value().type().isNarrow()) {
      item.store(this, access(), address, readLong(frame, 2));
    } else if (hasPlainElements(value().type())) {
      storeElements(item, address, (Object[]) read(frame, 2));
    } else {
      storeAny(item, address, read(frame, 2));
    }
  }

  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    item.store(access(), inputs.get(0), inputs.get(1));
    return List.of();
  }

  @ExplodeLoop
  private void storeElements(WorkItem item, long address, Object[] lanes) {
    ValueType type = value().type();
    int perPart = Long.SIZE / type.bits();
    for (int index = 0; index < partCount(); index++) {
      long bits = 0;
      for (int lane = index * perPart;
          lane < Math.min(type.lanes(), (index + 1) * perPart);
          lane++) {
        bits |= (Long) lanes[lane] << (lane * type.bits());
      }
      item.store(this, part(index), address + (long) Long.BYTES * index, bits);
    }
  }

  @TruffleBoundary
  private void storeAny(WorkItem item, long address, Object data) {
    BigInteger bits = Scalars.pack(data, value().type());
    for (int index = 0; index < partCount(); index++) {
      long part = bits.shiftRight(Long.SIZE * index).longValue();
      item.store(this, part(index), address + (long) Long.BYTES * index, part);
    }
  }

  /** The stored value's type decides. */
  @Override
  public Action action(ActionTable table) {
    return value().type() == carrier(access().bytes()) ? action(table, access()) : Action.EXPAND;
  }

  private static Action action(ActionTable table, Access access) {
    return table.store(access.space(), access.bytes(), access.alignment());
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 2 ? KnownBits.low(8 * access().bytes()) : -1L;
  }

  @Rule(
      name = "store.undefined",
      identity = "what memory already holds will do for an undefined value")
  @Nullable Value undefined(Builder b) {
    return value().isUndefined() && !access().isVolatile() ? chain() : null;
  }

  @Rule(
      name = "store.truncating",
      identity = "a narrow store may take any value that has the same low bytes")
  @Nullable Value truncating(Builder b) {
    Value simpler =
        value().type().isNarrow()
            ? value().node().bypass(demandedBits(2, 0) & value().type().mask())
            : null;
    return simpler == null ? null : b.store(chain(), address(), simpler, access());
  }

  /** Only legal accesses merge, into a legal one, so nothing takes them apart again. */
  @Rule(
      name = "store.merge",
      identity = "a store and the one just before it, to the bytes just below, are one wider store")
  @Nullable Value merge(Builder b) {
    if (!(chain().node() instanceof StoreNode first)
        || !chain().hasOneUse()
        || !first.isMergeable(b)
        || !isMergeable(b)
        || !follows(first)) {
      return null;
    }
    Access both = first.access().part(0, 2 * access().bytes());
    if (action(b.target().actions(), both) == Action.EXPAND) {
      return null;
    }
    Value data = BitString.of(b, List.of(first.value(), value())).read(0, carrier(both.bytes()));
    return b.store(first.chain(), first.address(), data, both);
  }

  @Rule(
      on = Request.EXPAND,
      name = "store.parts",
      identity = "write the value's bytes in parts that the target has")
  Value inParts(Builder b) {
    BitString bits = BitString.of(b, List.of(value()));
    List<Value> chains = new ArrayList<>();
    parts(part -> action(b.target().actions(), part))
        .forEach(
            (offset, part) -> {
              Value data =
                  part.bytes() <= 4
                      ? bits.read(8 * offset, 8 * part.bytes(), ValueType.I32)
                      : bits.read(8 * offset, carrier(part.bytes()));
              chains.add(b.store(chain(), b.offset(address(), offset), data, part));
            });
    return b.after(chains);
  }
}
