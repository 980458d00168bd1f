package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.Opcodes;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.nodes.memory.AtomicNode;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.StoreNode;
import java.util.List;

/** Loads, stores and atomics: SMRD for uniform constants, DS for local memory, else MUBUF. */
final class MemoryPatterns {
  private MemoryPatterns() {}

  static void addTo(Patterns patterns) {
    patterns.add(LoadNode.class, MemoryPatterns::suitsScalarCache, MemoryPatterns::load);
    patterns.add(StoreNode.class, _ -> false, MemoryPatterns::store);
    patterns.add(
        AtomicNode.class,
        _ -> false,
        (node, s) -> {
          if (node.access().space() == Space.LOCAL) {
            localAtomic(node, s);
          } else {
            bufferAtomic(node, s);
          }
        });
  }

  /**
   * The scalar cache reads whole dwords, and does not see what vector stores write. See also {@link
   * EarlyLoads}.
   */
  private static boolean suitsScalarCache(LoadNode node) {
    return node.access().space() == Space.CONSTANT
        && node.access().bytes() >= 4
        && !node.access().isVolatile();
  }

  private static void load(LoadNode node, Selection s) {
    int bytes = node.access().bytes();
    Operand.Register result =
        s.out()
            .variable(s.isScalar(node) ? Bank.SCALAR : Bank.VECTOR, Selection.size(node.result()));
    if (s.isScalar(node)) {
      Addressing.scalar(node, s)
          .emit(s, Opcodes.scalarLoad(bytes), List.of(result), List.of(), false);
    } else if (node.access().space() == Space.LOCAL) {
      Addressing.local(node, s)
          .emit(s, Opcodes.localLoad(bytes, node.isSigned()), List.of(result), List.of(), false);
    } else {
      Addressing.buffer(node, s)
          .emit(
              s,
              Opcodes.bufferLoad(bytes, node.isSigned()),
              List.of(result),
              List.of(),
              node.access().isVolatile());
    }
    s.define(node.result(), result);
  }

  private static void store(StoreNode node, Selection s) {
    List<Operand> data = List.of(s.inVectorRegisters(node.value()));
    if (node.access().space() == Space.LOCAL) {
      Addressing.local(node, s)
          .emit(s, Opcodes.localStore(node.access().bytes()), List.of(), data, false);
    } else {
      Addressing.buffer(node, s)
          .emit(s, Opcodes.bufferStore(node.access().bytes()), List.of(), data, false);
    }
  }

  /** The names of an update for MUBUF and for DS. */
  private record Names(String buffer, String local) {}

  private static Names names(AtomicNode node) {
    return switch (node.update()) {
      case EXCHANGE -> new Names("swap", "wrxchg b");
      case COMPARE_EXCHANGE -> new Names("cmpswap", "cmpst b");
      case ADD -> new Names("add", "add u");
      case SUBTRACT -> new Names("sub", "sub u");
      case AND -> new Names("and", "and b");
      case OR -> new Names("or", "or b");
      case XOR -> new Names("xor", "xor b");
      case SIGNED_MINIMUM -> new Names("smin", "min i");
      case SIGNED_MAXIMUM -> new Names("smax", "max i");
      case UNSIGNED_MINIMUM -> new Names("umin", "min u");
      case UNSIGNED_MAXIMUM -> new Names("umax", "max u");
      case INCREMENT -> new Names("inc", "inc u");
      case DECREMENT -> new Names("dec", "dec u");
    };
  }

  /**
   * The old value comes back in the registers of the new one, which comes before an expected one.
   */
  private static void bufferAtomic(AtomicNode node, Selection s) {
    List<Operand> dwords =
        node.operands().stream().skip(2).flatMap(operand -> s.dwords(operand).stream()).toList();
    Addressing address = Addressing.buffer(node, s);
    Operand.Register data = s.out().copied(dwords, Bank.VECTOR);
    Operand.Register old = new Operand.Register(data.variable(), 0, Selection.size(node.result()));
    boolean returns = node.result().isUsed();
    address.emit(
        s,
        Opcodes.bufferAtomic(names(node).buffer(), node.access().bytes()),
        returns ? List.of(old) : List.of(),
        List.of(data),
        returns);
    s.define(node.result(), old);
  }

  /** Here an expected value comes before the new one. */
  private static void localAtomic(AtomicNode node, Selection s) {
    List<Operand> data =
        node.operands().subList(2, node.operandCount()).reversed().stream()
            .<Operand>map(s::inVectorRegisters)
            .toList();
    Operand.Register old = s.out().variable(Bank.VECTOR, Selection.size(node.result()));
    boolean returns = node.result().isUsed() || node.update() == AtomicNode.Update.EXCHANGE;
    Addressing.local(node, s)
        .emit(
            s,
            Opcodes.localAtomic(names(node).local(), node.access().bytes(), returns),
            returns ? List.of(old) : List.of(),
            data,
            false);
    s.define(node.result(), old);
  }
}
