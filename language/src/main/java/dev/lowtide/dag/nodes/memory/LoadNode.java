package dev.lowtide.dag.nodes.memory;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.Use;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.BitString;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.convert.SignExtendLowNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads memory, giving a value and a chain. An integer that is wider than the access is extended.
 */
public final class LoadNode extends MemoryNode implements Effect {
  private final boolean signed;

  LoadNode(Access access, boolean signed) {
    super(access);
    this.signed = signed;
  }

  public boolean isSigned() {
    return signed;
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    long address = readLong(frame, 1);
    if (type().isNarrow()) {
      long bits = item.load(this, access(), address);
      writeLong(
          frame,
          0,
          (signed ? Scalars.signExtend(bits, 8 * access().bytes()) : bits) & type().mask());
    } else {
      write(
          frame,
          0,
          hasPlainElements(type()) ? loadElements(item, address) : loadAny(item, address));
    }
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return type().isNarrow()
        ? open.resize(false, 8 * access().bytes()).resize(signed, bits())
        : open;
  }

  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    return List.of(item.load(access(), inputs.getFirst()).resize(signed, type().totalBits()));
  }

  @ExplodeLoop
  private Object loadElements(WorkItem item, long address) {
    Object[] lanes = new Object[type().lanes()];
    long part = 0;
    for (int lane = 0; lane < type().lanes(); lane++) {
      int start = lane * bits();
      if (start % Long.SIZE == 0) {
        part = item.load(this, part(start / Long.SIZE), address + start / Byte.SIZE);
      }
      lanes[lane] = part >>> start & type().mask();
    }
    return lanes;
  }

  @TruffleBoundary
  private Object loadAny(WorkItem item, long address) {
    BigInteger bits = BigInteger.ZERO;
    for (int index = 0; index < partCount(); index++) {
      long part = item.load(this, part(index), address + (long) Long.BYTES * index);
      bits = bits.or(Scalars.unsigned(part).shiftLeft(Long.SIZE * index));
    }
    return Scalars.unpack(bits, type());
  }

  @Override
  public Object attributes() {
    return signed ? List.of(access(), Extension.SIGN) : access();
  }

  @Override
  public boolean isShareable() {
    return !access().isVolatile();
  }

  /** Each lane has its own private memory. */
  @Override
  public boolean isDivergenceSource() {
    return access().space() == Space.PRIVATE;
  }

  @Override
  public Action action(ActionTable table) {
    return type() == carrier(access().bytes()) ? action(table, access()) : Action.EXPAND;
  }

  private static Action action(ActionTable table, Access access) {
    return table.load(access.space(), access.bytes(), access.alignment());
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return signed
        ? KnownBits.unknown(bits())
        : KnownBits.atMost(bits(), KnownBits.low(8 * access().bytes()));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return signed ? bits() - 8 * access().bytes() + 1 : 1;
  }

  @Rule(name = "load.unused", identity = "a load whose value nobody reads does nothing")
  @Nullable List<Value> unused(Builder b) {
    return result().isUsed() || access().isVolatile()
        ? null
        : List.of(b.undefined(type()), chain());
  }

  @Rule(
      name = "load.sign-extending",
      identity = "a load that is only ever sign-extended can do that itself")
  @Nullable List<Value> signExtending(Builder b) {
    boolean onlyExtended =
        !signed
            && type() == ValueType.I32
            && result().hasOneUse()
            && result().uses().getFirst().user() instanceof SignExtendLowNode user
            && user.attributes() == 8 * access().bytes();
    return onlyExtended && action(b.target().actions()) == Action.LEGAL
        ? b.make(new LoadNode(access(), true), types(), operands()).results()
        : null;
  }

  @Rule(
      name = "load.widen",
      identity = "the aligned dword around read-only bytes may be read instead")
  @Nullable List<Value> widen(Builder b) {
    if (type() != ValueType.I32
        || access().bytes() >= 4
        || access().alignment() < 4
        || access().isVolatile()
        || !access().space().isReadOnly()) {
      return null;
    }
    DagNode dword = b.load(chain(), address(), access().part(0, 4), type());
    return List.of(
        b.extendLow(Extension.of(signed), dword.result(), 8 * access().bytes()), dword.result(1));
  }

  @Rule(
      on = Request.WIDEN,
      name = "load.widen-vector",
      identity =
          "a vector is the start of a longer one, which may be read if it lies within the alignment")
  @Nullable List<Value> widenVector(Builder b) {
    ValueType wide = type().times(Integer.highestOneBit(2 * type().lanes() - 1));
    Access whole = access().part(0, wide.bytes());
    if (wide == type()
        || bits() % 8 != 0
        || whole.bytes() > access().alignment()
        || access().isVolatile()
        || action(b.target().actions(), whole) != Action.LEGAL) {
      return null;
    }
    DagNode load = b.load(chain(), address(), whole, wide);
    return List.of(b.subvector(load.result(), 0, type().lanes()), load.result(1));
  }

  @Rule(
      on = Request.EXPAND,
      name = "load.parts",
      identity = "read the bytes in parts that the target has, and put the value together")
  List<Value> inParts(Builder b) {
    BitString bits = new BitString(b);
    List<Value> chains = new ArrayList<>();
    parts(part -> action(b.target().actions(), part))
        .forEach(
            (offset, part) -> {
              DagNode load =
                  b.load(chain(), b.offset(address(), offset), part, carrier(part.bytes()));
              bits.append(load.result(), 8 * part.bytes());
              chains.add(load.result(1));
            });
    Value value = bits.read(0, type());
    return List.of(
        signed ? b.extendLow(Extension.SIGN, value, 8 * access().bytes()) : value, b.after(chains));
  }

  /** The loads that start so many bytes from this one, and see memory as it does. */
  private List<LoadNode> neighbours(Builder b, long distance) {
    List<LoadNode> found = new ArrayList<>();
    for (Use use : b.offset(base(), offset() + distance).uses()) {
      if (use.user() instanceof LoadNode other
          && other != this
          && other.chain() == chain()
          && other.access().space() == access().space()
          && !other.access().isVolatile()
          && other.type() == carrier(other.access().bytes())) {
        found.add(other);
      }
    }
    return found;
  }

  /** This load's results, from a wider load that starts so many bytes before it. */
  private List<Value> partOf(Builder b, DagNode wider, int distance) {
    return List.of(
        BitString.of(b, List.of(wider.result())).read(8 * distance, type()), wider.result(1));
  }

  @Rule(
      name = "load.from-wider",
      before = "load.merge",
      identity = "a load of dwords that a wider load covers is part of that")
  @Nullable List<Value> fromWider(Builder b) {
    if (address().isConstant() || !isMergeable(b)) {
      return null;
    }
    for (int distance = 0; distance + access().bytes() <= 16; distance += 4) {
      for (LoadNode wider : neighbours(b, -distance)) {
        if (wider.access().bytes() > access().bytes()
            && wider.access().bytes() >= distance + access().bytes()) {
          return partOf(b, wider, distance);
        }
      }
    }
    return null;
  }

  /** The other load then finds that the new one covers it. */
  @Rule(
      name = "load.merge",
      identity = "two loads of adjacent dwords are the halves of one wider load")
  @Nullable List<Value> merge(Builder b) {
    Access both = access().part(0, 2 * access().bytes());
    if (!isMergeable(b)
        || address().isConstant()
        || action(b.target().actions(), both) != Action.LEGAL
        || neighbours(b, access().bytes()).stream()
            .noneMatch(next -> next.follows(this) && next.result().isUsed())) {
      return null;
    }
    return partOf(b, b.load(chain(), address(), both, carrier(both.bytes())), 0);
  }
}
