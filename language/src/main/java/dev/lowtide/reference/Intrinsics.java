package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant.FloatConstant;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VoidType;
import dev.lowtide.ir.ModeRegister;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates intrinsics: here those on memory and whole values, and the rest lane by lane. */
final class Intrinsics {
  private static final String REDUCTION = "vector.reduce.";

  private Intrinsics() {}

  static List<Scalar> translate(Assembler a, Call call, List<List<Scalar>> operands) {
    WorkItemIntrinsic query = WorkItemIntrinsic.of(call.callee());
    if (query != null) {
      return List.of(new Scalar(Registers.of(query.kind(), query.dimension()), a.resultBits()));
    }

    // The rounding mode that a constrained operation states is only a promise.
    String name =
        call.intrinsic().substring("llvm.".length()).replace("experimental.constrained.", "");
    if (!IntrinsicSignatures.contains(call.intrinsic())) {
      throw a.unsupported("the intrinsic " + call.intrinsic());
    }
    if (ModeRegister.isUsedBy(call.intrinsic())) {
      return ModeOperations.translate(a, name, operands);
    }
    List<Scalar> ofShader = ShaderOperations.translate(a, name, operands);
    if (ofShader != null) {
      return ofShader;
    }
    List<Scalar> ofDivision = DivisionSteps.translate(a, name, operands);
    if (ofDivision != null) {
      return ofDivision;
    }
    if (name.startsWith(REDUCTION)) {
      return List.of(reduce(a, name.substring(REDUCTION.length()), operands));
    }
    if (name.startsWith("masked.")) {
      return masked(a, name, operands);
    }
    if (name.endsWith("vector.deinterleave2")) {
      List<Scalar> all = operands.getFirst();
      return IntStream.range(0, all.size())
          .mapToObj(lane -> all.get(2 * lane % all.size() + 2 * lane / all.size()))
          .toList();
    }
    if (a.source().type() instanceof StructType pair) {
      return pair(a, name, pair, operands);
    }
    if (a.source().type() instanceof VoidType) {
      effect(a, name, operands.stream().flatMap(value -> value.stream().limit(1)).toList());
      return List.of();
    }
    return switch (name) {
      case "expect",
          "expect.with.probability",
          "ssa.copy",
          "arithmetic.fence",
          "launder.invariant.group",
          "strip.invariant.group" ->
          operands.getFirst();
      case "vector.reverse", "experimental.vector.reverse" -> operands.getFirst().reversed();
      case "vector.interleave2", "experimental.vector.interleave2" ->
          IntStream.range(0, a.source().type().lanes())
              .mapToObj(lane -> operands.get(lane % 2).get(lane / 2))
              .toList();
      case "vector.splice",
          "experimental.vector.splice",
          "vector.splice.left",
          "vector.splice.right" -> {
        int lanes = operands.getFirst().size();
        int start = name.endsWith("right") ? lanes - immediate(a, 2) : immediate(a, 2);
        yield Stream.concat(operands.get(0).stream(), operands.get(1).stream())
            .skip(start < 0 ? lanes + start : start)
            .limit(lanes)
            .toList();
      }
      case "vector.extract", "experimental.vector.extract" ->
          operands.getFirst().subList(immediate(a, 1), immediate(a, 1) + a.source().type().lanes());
      case "vector.insert", "experimental.vector.insert" -> {
        List<Scalar> lanes = new ArrayList<>(operands.getFirst());
        Collections.copy(lanes.subList(immediate(a, 2), lanes.size()), operands.get(1));
        yield lanes;
      }
      case "stepvector", "experimental.stepvector" -> {
        int bits = a.layout().bits(a.source().type().scalar());
        yield IntStream.range(0, a.source().type().lanes())
            .mapToObj(lane -> a.constant(bits, bits < 16 ? lane % (1 << bits) : lane))
            .toList();
      }
      case "invariant.start" -> List.of(a.constant(a.resultBits(), 0));
      case "is.constant" ->
          List.of(
              a.constant(
                  1,
                  a.source().operand(0) instanceof IntConstant
                          || a.source().operand(0) instanceof FloatConstant
                      ? 1
                      : 0));
      case "objectsize" -> List.of(objectSize(a, operands.getFirst().getFirst()));
      case "amdgcn.cvt.pk.i16", "amdgcn.cvt.pk.u16" ->
          operands.stream()
              .map(x -> GraphicsIntrinsics.toShort(a, x.getFirst(), name.endsWith("i16")))
              .toList();
      case "amdgcn.cvt.pknorm.i16", "amdgcn.cvt.pknorm.u16" ->
          operands.stream()
              .map(x -> GraphicsIntrinsics.toLevel(a, x.getFirst(), !name.endsWith("u16")))
              .toList();
      case "amdgcn.is.shared" ->
          List.of(pointsInto(a, operands.getFirst().getFirst(), Memory.Kind.LOCAL));
      case "amdgcn.is.private" ->
          List.of(pointsInto(a, operands.getFirst().getFirst(), Memory.Kind.PRIVATE));
      case "allow.runtime.check", "allow.ubsan.check", "amdgcn.ps.live" ->
          List.of(a.constant(1, 1));
      case "amdgcn.groupstaticsize" -> List.of(staticLocalSize(a));
      case "amdgcn.wavefrontsize" -> List.of(a.constant(32, 64));
      case "stacksave" -> {
        Scalar mark = a.fresh(a.resultBits());
        a.emit(item -> item.set(mark.slot(), item.stack().size()));
        yield List.of(mark);
      }
      default -> Assembler.lanewise(operands, x -> lane(a, name, x));
    };
  }

  /** The value of an operand that the verifier has found to be a constant. */
  static int immediate(Assembler a, int operand) {
    return ((IntConstant) a.source().operand(operand)).value().intValue();
  }

  /** A compiler may say that it does not know, or count the bytes up to the object's end. */
  private static Scalar objectSize(Assembler a, Scalar pointer) {
    Scalar unknown = a.constant(a.resultBits(), immediate(a, 1) == 0 ? -1 : 0);
    Scalar known = a.fresh(unknown.bits());
    a.emit(
        item ->
            item.set(
                known.slot(),
                item.doubt(pointer.slot()) instanceof Memory memory
                    ? Math.max(0, memory.end() - item.bits(pointer.slot()))
                    : 0));
    return a.either(unknown, known);
  }

  /** Of an address that is not null and has no object, only the hardware could tell. */
  private static Scalar pointsInto(Assembler a, Scalar pointer, Memory.Kind kind) {
    Scalar result = a.fresh(1);
    a.emit(
        item -> {
          Doubt doubt = item.doubt(pointer.slot());
          if (doubt instanceof Memory memory) {
            item.set(result.slot(), memory.kind() == kind ? 1 : 0);
          } else {
            boolean isNull = item.bits(pointer.slot()) == 0;
            item.set(
                result.slot(),
                0,
                Doubt.mix(doubt, isNull ? null : new Doubt.OpenBits(Latitude.ADDRESS)));
          }
        });
    return result;
  }

  /** A compiler may leave a variable out, or put them in another order. */
  private static Scalar staticLocalSize(Assembler a) {
    Scalar size = a.fresh(32);
    DataLayout layout = a.layout();
    a.emit(
        item -> {
          long end = 0;
          for (GlobalVariable global : item.dispatch().translation().globals().keySet()) {
            if (global.addressSpace() == AddressSpace.LOCAL) {
              end =
                  DataLayout.alignUp(end, layout.alignment(global))
                      + layout.allocationSize(global.valueType());
            }
          }
          item.set(size.slot(), end, end == 0 ? null : new Doubt.OpenBits(Latitude.LAYOUT));
        });
    return size;
  }

  private static Scalar lane(Assembler a, String name, List<Scalar> operands) {
    Scalar result = IntegerIntrinsics.translate(a, name, operands);
    result = result != null ? result : FloatIntrinsics.translate(a, name, operands);
    result = result != null ? result : GraphicsIntrinsics.translate(a, name, operands);
    if (result == null) {
      throw a.unsupported("the intrinsic llvm." + name);
    }
    return result;
  }

  private static List<Scalar> pair(
      Assembler a, String name, StructType type, List<List<Scalar>> operands) {
    int secondBits = a.layout().bits(type.member(1).scalar());
    List<Scalar> members = new ArrayList<>();
    for (boolean first : new boolean[] {true, false}) {
      members.addAll(
          Assembler.lanewise(
              operands,
              x ->
                  name.endsWith(".with.overflow")
                      ? IntegerIntrinsics.withOverflow(a, name, first, x)
                      : FloatIntrinsics.member(a, name, first, secondBits, x.getFirst())));
    }
    return members;
  }

  private static Scalar reduce(Assembler a, String name, List<List<Scalar>> operands) {
    List<Scalar> lanes = operands.stream().flatMap(List::stream).toList();
    Scalar result = lanes.getFirst();
    for (Scalar next : lanes.subList(1, lanes.size())) {
      result =
          switch (name) {
            case "add", "mul", "and", "or", "xor" ->
                a.binary(IntOpcode.valueOf(name.toUpperCase(Locale.ROOT)), result, next);
            case "fmin", "fmax" -> lane(a, name.substring(1) + "num", List.of(result, next));
            case "fminimum", "fmaximum" -> lane(a, name.substring(1), List.of(result, next));
            default -> lane(a, name, List.of(result, next));
          };
    }
    return result;
  }

  private static void effect(Assembler a, String name, List<Scalar> x) {
    Instruction source = a.source();
    switch (name) {
      case "memcpy", "memcpy.inline", "memmove" ->
          a.emit(
              new MemorySteps.Copy(
                  bytesAt(a, x.get(0)),
                  bytesAt(a, x.get(1)),
                  x.get(2).slot(),
                  name.equals("memmove")));
      case "memset", "memset.inline" ->
          a.emit(new MemorySteps.Fill(bytesAt(a, x.get(0)), x.get(1).slot(), x.get(2).slot()));
      case "lifetime.start", "lifetime.end" ->
          a.emit(
              item -> {
                if (item.doubt(x.getLast().slot()) instanceof Memory memory
                    && memory.kind() == Memory.Kind.PRIVATE) {
                  memory.forget();
                }
              });
      case "stackrestore" ->
          a.emit(item -> item.stack().release(Math.max(0, item.bits(x.getFirst().slot()))));
      case "assume" ->
          a.emit(
              item -> {
                if (item.steering(x.getFirst().slot(), source, "llvm.assume") == 0) {
                  item.undefined(source, "the condition of llvm.assume is false");
                }
              });
      case "amdgcn.s.sendmsg", "amdgcn.s.sendmsghalt" -> a.requireSi();
      case "trap", "debugtrap", "ubsantrap" ->
          a.emit(
              item -> {
                throw item.fault(KernelFault.Kind.TRAP, source, "trap");
              });
      case "donothing",
          "fake.use",
          "sideeffect",
          "prefetch",
          "invariant.end",
          "amdgcn.s.waitcnt",
          "amdgcn.s.sleep",
          "amdgcn.s.incperflevel",
          "amdgcn.s.decperflevel",
          "amdgcn.sched.barrier",
          "amdgcn.iglp.opt",
          "amdgcn.sched.group.barrier",
          "amdgcn.s.nop",
          "amdgcn.s.setprio",
          "amdgcn.s.dcache.inv",
          "amdgcn.s.dcache.inv.vol",
          "amdgcn.s.dcache.wb",
          "amdgcn.buffer.wbinvl1",
          "amdgcn.buffer.wbinvl1.sc",
          "amdgcn.wave.barrier" -> {}
      default -> throw a.unsupported("the intrinsic llvm." + name);
    }
  }

  private static Place bytesAt(Assembler a, Scalar pointer) {
    return new Place(a.source(), pointer.slot(), 0, 1);
  }

  private static List<Scalar> masked(Assembler a, String name, List<List<Scalar>> operands) {
    boolean stores = a.source().type() instanceof VoidType;
    IrType element = (stores ? a.source().operand(0).type() : a.source().type()).scalar();
    int bits = a.layout().bits(element);
    long size = a.layout().storeSize(element);
    List<Scalar> pointers = operands.get(stores ? 1 : 0);
    List<Scalar> mask = operands.get(operands.size() - (stores ? 1 : 2));
    List<Scalar> values = stores ? operands.getFirst() : operands.getLast();
    boolean packs = name.equals("masked.expandload") || name.equals("masked.compressstore");
    boolean scatters = name.equals("masked.gather") || name.equals("masked.scatter");
    List<Scalar> result = new ArrayList<>();
    Scalar pointer = pointers.getFirst();
    for (int lane = 0; lane < mask.size(); lane++) {
      Place place =
          scatters
              ? bytesAt(a, pointers.get(lane))
              : bytesAt(a, pointer).plus(packs ? 0 : (long) lane * bits / 8);
      List<Step> steps = new ArrayList<>();
      List<Scalar> loaded = List.of();
      if (bits % 8 != 0 && !packs && !scatters) {
        loaded = packedLane(a.into(steps), place, lane * bits % 8, values.get(lane), stores);
      } else if (stores) {
        MemoryOperations.store(a.into(steps), place, element, List.of(values.get(lane)));
      } else {
        loaded = MemoryOperations.load(a.into(steps), place, element);
      }
      for (Step step : steps) {
        a.emit(new ValueSteps.Guarded(a.source(), mask.get(lane).slot(), step));
      }
      for (Scalar value : loaded) {
        result.add(a.select(mask.get(lane), value, values.get(lane)));
      }
      if (packs) {
        pointer = MemoryOperations.advance(a, pointer, a.resize(mask.get(lane), 8, false), size, 0);
      }
    }
    return result;
  }

  /**
   * Reads or replaces a lane that shares bytes with others, and that starts at the bit {@code
   * first} of the place. The bytes are taken apart into single bits, each of which keeps its own
   * doubt.
   */
  private static List<Scalar> packedLane(
      Assembler a, Place place, int first, Scalar lane, boolean stores) {
    var bytes = new IrType.IntType((first + lane.bits() + 7) & -8);
    List<Scalar> all =
        new ArrayList<>(a.repack(MemoryOperations.load(a, place, bytes), bytes.bits()));
    List<Scalar> own = all.subList(first, first + lane.bits());
    if (!stores) {
      return a.repack(own, 1);
    }
    Collections.copy(own, a.repack(List.of(lane), lane.bits()));
    MemoryOperations.store(a, place, bytes, a.repack(all, 1));
    return List.of();
  }
}
