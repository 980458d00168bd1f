package dev.lowtide.ir;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.IrType.FloatType;
import dev.lowtide.ir.IrType.IntType;
import dev.lowtide.ir.IrType.OpaqueType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.IrType.VoidType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The signatures of the intrinsics that have a meaning here. Any other one passes unchecked, and is
 * unsupported for whoever meets it.
 */
public final class IntrinsicSignatures {
  /**
   * Each line is a result, parameters, a colon and names; a name may have several lines. A letter
   * stands for one type throughout a signature. These have the same lanes: I and J integers, F and
   * G floats, B i1s, V any vector, W pointers. These are scalars: N an integer, S a float, P and Q
   * pointers, E a lane of the vector. T is anything, M metadata, # marks a constant, + makes a
   * pair, and ~ is short for {@code experimental.constrained}.
   */
  private static final String TABLE =
      """
      I I : ctpop bswap bitreverse
      I I #i1 : ctlz cttz abs
      I I I : smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat expect clmul
      I I I double : expect.with.probability
      J I I : scmp ucmp
      I I I I : fshl fshr
      I I I #i32 : smul.fix umul.fix smul.fix.sat umul.fix.sat sdiv.fix udiv.fix sdiv.fix.sat udiv.fix.sat
      I+B I I : sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow
      I+B I I : smul.with.overflow umul.with.overflow
      F F : fabs sqrt floor ceil trunc rint nearbyint round roundeven canonicalize arithmetic.fence
      F F : sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10
      F F F : minnum maxnum minimum maximum minimumnum maximumnum copysign pow atan2
      F F F F : fma fmuladd
      F F N : powi
      F F I : ldexp
      F+I F : frexp
      F+F F : modf sincos
      I F : fptosi.sat fptoui.sat lround llround lrint llrint
      B F #i32 : is.fpclass
      G F M : fptrunc.round
      i16 S : convert.to.fp16
      S i16 : convert.from.fp16
      E I : vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor
      E I : vector.reduce.smin vector.reduce.smax vector.reduce.umin vector.reduce.umax
      E F : vector.reduce.fmin vector.reduce.fmax vector.reduce.fminimum vector.reduce.fmaximum
      E E F : vector.reduce.fadd vector.reduce.fmul
      V V : vector.reverse experimental.vector.reverse
      V V V #i32 : vector.splice experimental.vector.splice
      V V V #i32 : vector.splice.left vector.splice.right
      T V V : vector.interleave2 experimental.vector.interleave2
      V+V T : vector.deinterleave2 experimental.vector.deinterleave2
      V V T #i64 : vector.insert experimental.vector.insert
      V T #i64 : vector.extract experimental.vector.extract
      I : stepvector experimental.stepvector
      V P #i32 B V : masked.load
      void V P #i32 B : masked.store
      V W #i32 B V : masked.gather
      void V W #i32 B : masked.scatter
      V W B V : masked.gather
      void V W B : masked.scatter
      V P B V : masked.load masked.expandload
      void V P B : masked.store masked.compressstore
      void P Q N #i1 : memcpy memcpy.inline memmove
      void P i8 N #i1 : memset memset.inline
      W W I : ptrmask
      void #i64 P : lifetime.start lifetime.end
      void P : lifetime.start lifetime.end stackrestore
      P : stacksave
      P P : launder.invariant.group strip.invariant.group
      P #i64 Q : invariant.start
      void P #i64 Q : invariant.end
      void P #i32 #i32 #i32 : prefetch
      N P #i1 #i1 #i1 : objectsize
      i1 T : is.constant
      T T : ssa.copy
      void i1 : assume
      void #i8 : ubsantrap
      void : trap debugtrap donothing fake.use sideeffect amdgcn.s.barrier amdgcn.wave.barrier r600.group.barrier
      F F F M M : ~fadd ~fsub ~fmul ~fdiv ~frem ~pow ~atan2
      F F F F M M : ~fma ~fmuladd
      F F M M : ~sqrt ~rint ~nearbyint ~sin ~cos ~tan ~exp ~exp2 ~log ~log2 ~log10
      F F M : ~floor ~ceil ~trunc ~round ~roundeven
      F F F M : ~minnum ~maxnum ~minimum ~maximum
      F F I M M : ~ldexp
      F F N M M : ~powi
      G F M M : ~fptrunc
      G F M : ~fpext
      I F M : ~fptosi ~fptoui ~lround ~llround
      I F M M : ~lrint ~llrint
      F I M M : ~sitofp ~uitofp
      B F F M M : ~fcmp ~fcmps
      P : amdgcn.dispatch.ptr amdgcn.kernarg.segment.ptr amdgcn.implicitarg.ptr r600.implicitarg.ptr
      void #i32 : amdgcn.s.waitcnt amdgcn.s.sleep amdgcn.s.incperflevel amdgcn.s.decperflevel
      void #i32 : amdgcn.sched.barrier amdgcn.iglp.opt
      void #i32 #i32 #i32 : amdgcn.sched.group.barrier
      void #i16 : amdgcn.s.nop amdgcn.s.setprio
      P Q i16 N i32 : amdgcn.make.buffer.rsrc
      void : amdgcn.s.dcache.inv amdgcn.s.dcache.inv.vol amdgcn.s.dcache.wb amdgcn.buffer.wbinvl1 amdgcn.buffer.wbinvl1.sc
      float float : amdgcn.rcp.legacy amdgcn.rsq.legacy
      float float float float : amdgcn.cubeid amdgcn.cubesc amdgcn.cubetc amdgcn.cubema
      i32 i32 i32 i32 : amdgcn.sad.u8 amdgcn.sad.hi.u8 amdgcn.sad.u16 amdgcn.msad.u8 amdgcn.lerp
      V i32 i32 : amdgcn.cvt.pk.i16 amdgcn.cvt.pk.u16
      i32 float i32 i32 : amdgcn.cvt.pk.u8
      V float float : amdgcn.cvt.pknorm.i16 amdgcn.cvt.pknorm.u16
      i64 i64 i32 i64 : amdgcn.qsad.pk.u16.u8 amdgcn.mqsad.pk.u16.u8
      float float : amdgcn.log.clamp
      S+B S S #i1 : amdgcn.div.scale
      S S S S i1 : amdgcn.div.fmas
      double double i32 : amdgcn.trig.preop
      i1 ptr : amdgcn.is.shared amdgcn.is.private
      F F : amdgcn.rcp amdgcn.rsq amdgcn.sqrt amdgcn.rsq.clamp amdgcn.fract amdgcn.frexp.mant
      F F : amdgcn.sin amdgcn.cos amdgcn.log amdgcn.exp2 r600.recipsqrt.ieee r600.recipsqrt.clamped
      I F : amdgcn.frexp.exp
      S S i32 : amdgcn.ldexp
      i1 S i32 : amdgcn.class
      F F F F : amdgcn.fmed3 amdgcn.fmad.ftz amdgcn.div.fixup
      float float float : amdgcn.fmul.legacy amdgcn.fdiv.fast
      N i32 i32 : amdgcn.mul.i24 amdgcn.mul.u24
      i32 i32 i32 : amdgcn.mulhi.i24 amdgcn.mulhi.u24 amdgcn.mbcnt.lo amdgcn.mbcnt.hi
      N N i32 i32 : amdgcn.ubfe amdgcn.sbfe
      i32 i32 i32 i32 : amdgcn.alignbit amdgcn.alignbyte
      N N : amdgcn.sffbh
      i32 : amdgcn.wavefrontsize amdgcn.groupstaticsize get.rounding get.fpmode
      void i32 : set.rounding
      i64 : get.fpenv
      void i64 : set.fpenv
      i32 #i32 : amdgcn.s.getreg
      void #i32 i32 : amdgcn.s.setreg amdgcn.s.sendmsg amdgcn.s.sendmsghalt
      void i1 : amdgcn.kill
      i1 : amdgcn.ps.live
      i1 M : allow.runtime.check
      i1 #i8 : allow.ubsan.check
      T T : amdgcn.readfirstlane
      T T i32 : amdgcn.readlane
      N i1 : amdgcn.ballot
      N J J #i32 : amdgcn.icmp
      N S S #i32 : amdgcn.fcmp
      i1 i1 : amdgcn.wqm.vote
      i32 i32 #i32 : amdgcn.ds.swizzle
      i32 P #i1 : amdgcn.ds.append amdgcn.ds.consume
      void #i32 #i32 T T T T #i1 #i1 : amdgcn.exp
      void #i32 #i32 V V #i1 #i1 : amdgcn.exp.compr
      V float float : amdgcn.cvt.pkrtz
      void V #i32 #i32 : r600.store.swizzle
      float V V : r600.dot4
      """;

  /** How the names start of the intrinsics that only the compiler's passes write. */
  public static final String INTERNAL = "llvm.lowtide.";

  private static final List<String> DIMENSION_QUERY = List.of("i32");
  private static final Map<String, List<List<String>>> SIGNATURES = signatures();

  private final Map<Character, IrType> letters = new HashMap<>();
  private @Nullable IrType shape;

  private IntrinsicSignatures() {}

  /** Whether the intrinsic with this base name has a signature here. */
  public static boolean contains(String name) {
    return SIGNATURES.containsKey(name);
  }

  /** Throws an {@link InputException} unless the call has the right types and constants. */
  public static void check(IrFunction callee, Instruction call) {
    if (BufferAccess.of(call) != null) {
      return; // That has checked it.
    }
    if (callee.intrinsic().startsWith(INTERNAL)) {
      throw new InputException(call.location(), callee + " is reserved for the compiler's own use");
    }
    List<List<String>> signatures = SIGNATURES.get(callee.intrinsic());
    if (signatures == null && WorkItemIntrinsic.of(callee) != null) {
      signatures = List.of(DIMENSION_QUERY);
    }
    // fake.use takes any values.
    if (signatures == null || callee.intrinsic().equals("llvm.fake.use")) {
      return;
    }
    for (List<String> signature : signatures) {
      if (new IntrinsicSignatures().fits(signature, callee, call) && hasValidWidths(callee, call)) {
        return;
      }
    }
    throw new InputException(
        call.location(),
        "these are not the types and constants that " + callee.intrinsic() + " takes");
  }

  private static Map<String, List<List<String>>> signatures() {
    Map<String, List<List<String>>> signatures = new HashMap<>();
    for (String line : TABLE.split("\n", -1)) {
      List<String> words = List.of(line.split(" ", -1));
      int colon = words.indexOf(":");
      for (int i = colon + 1; colon >= 0 && i < words.size(); i++) {
        String name = "llvm." + words.get(i).replace("~", "experimental.constrained.");
        signatures.computeIfAbsent(name, _ -> new ArrayList<>()).add(words.subList(0, colon));
      }
    }
    return signatures;
  }

  /** The conditions that the table cannot state. */
  private static boolean hasValidWidths(IrFunction callee, Instruction call) {
    String name = callee.intrinsic();
    int bits = bits(call.type());
    if (name.endsWith(".fix") || name.endsWith(".fix.sat")) {
      long scale = ((IntConstant) call.operand(2)).value().longValue();
      return scale <= (name.startsWith("llvm.s") ? bits - 1 : bits);
    }
    if (name.startsWith("llvm.vector.reduce.")) {
      return call.operands().getLast().type() instanceof VectorType vector
          && vector.element().equals(call.type());
    }
    if (name.contains(".fptrunc")) {
      return bits < bits(call.operand(0).type());
    }
    return switch (name.replace("experimental.vector", "vector")) {
      case "llvm.stepvector", "llvm.experimental.stepvector" ->
          call.type() instanceof VectorType && bits >= 8;
      case "llvm.vector.splice" -> {
        long start = ((IntConstant) call.operand(2)).signed().longValue();
        yield start >= -call.type().lanes() && start < call.type().lanes();
      }
      case "llvm.vector.splice.left", "llvm.vector.splice.right" ->
          ((IntConstant) call.operand(2)).value().longValue() <= call.type().lanes();
      case "llvm.vector.interleave2" -> isHalf(call.operand(0).type(), call.type());
      case "llvm.vector.deinterleave2" -> isHalf(call.type().member(0), call.operand(0).type());
      case "llvm.vector.insert" -> isPart(call.operand(1).type(), call.type(), call.operand(2));
      case "llvm.vector.extract" -> isPart(call.type(), call.operand(0).type(), call.operand(1));
      case "llvm.amdgcn.exp" -> call.operand(2).type().toString().matches("float|i32");
      case "llvm.amdgcn.exp.compr" -> call.operand(2).type().toString().matches("<2 x (half|i16)>");
      case "llvm.amdgcn.div.scale", "llvm.amdgcn.div.fmas" ->
          bits(call.operand(0).type()) >= 32 && call.type().lanes() == 1;
      case "llvm.amdgcn.cvt.pk.i16",
          "llvm.amdgcn.cvt.pk.u16",
          "llvm.amdgcn.cvt.pknorm.i16",
          "llvm.amdgcn.cvt.pknorm.u16" ->
          call.type().equals(new VectorType(IrType.I16, 2));
      case "llvm.amdgcn.make.buffer.rsrc" ->
          call.type().equals(new PointerType(AddressSpace.DESCRIPTOR));
      case "llvm.amdgcn.cvt.pkrtz" -> call.type().equals(new VectorType(IrType.HALF, 2));
      case "llvm.r600.store.swizzle", "llvm.r600.dot4" ->
          call.operand(0).type().equals(new VectorType(IrType.FLOAT, 4));
      case "llvm.amdgcn.readfirstlane", "llvm.amdgcn.readlane" -> !call.type().isAggregate();
      case "llvm.amdgcn.ballot" -> bits == 32 || bits == 64;
      case "llvm.amdgcn.icmp", "llvm.amdgcn.fcmp" ->
          (bits == 32 || bits == 64) && !(call.operand(0).type() instanceof VectorType);
      case "llvm.bswap" -> bits % 16 == 0;
      case "llvm.scmp", "llvm.ucmp" -> bits >= 2;
      case "llvm.experimental.constrained.fpext" -> bits > bits(call.operand(0).type());
      case "llvm.amdgcn.ubfe", "llvm.amdgcn.sbfe", "llvm.amdgcn.mul.i24", "llvm.amdgcn.mul.u24" ->
          bits == 32 || bits == 64;
      default -> true;
    };
  }

  private static boolean isHalf(IrType half, IrType whole) {
    return whole.equals(new VectorType(half.scalar(), 2 * half.lanes()));
  }

  private static boolean isPart(IrType part, IrType whole, IrValue index) {
    long start = ((IntConstant) index).signed().longValue();
    return part instanceof VectorType
        && whole instanceof VectorType
        && part.scalar().equals(whole.scalar())
        && start >= 0
        && start % part.lanes() == 0
        && start <= whole.lanes() - part.lanes();
  }

  private static int bits(IrType type) {
    return type.scalar() instanceof IntType integer
        ? integer.bits()
        : type.scalar() instanceof FloatType real ? real.bits() : 0;
  }

  private boolean fits(List<String> signature, IrFunction callee, Instruction call) {
    if (signature.size() != callee.parameters().size() + 1
        || !matches(signature.getFirst(), call.type())) {
      return false;
    }
    for (Parameter parameter : callee.parameters()) {
      String pattern = signature.get(parameter.index() + 1);
      boolean constant = pattern.startsWith("#");
      if (!matches(constant ? pattern.substring(1) : pattern, parameter.type())
          || (constant && !(call.operand(parameter.index()) instanceof IntConstant))) {
        return false;
      }
    }
    return true;
  }

  private boolean matches(String pattern, IrType type) {
    char letter = pattern.charAt(0);
    if (Character.isLowerCase(letter)) {
      return type.toString().equals(pattern);
    }
    if (pattern.length() > 1) {
      return type instanceof StructType pair
          && !pair.packed()
          && pair.memberCount() == 2
          && matches(pattern.substring(0, 1), pair.member(0))
          && matches(pattern.substring(2), pair.member(1));
    }
    return letters.computeIfAbsent(letter, _ -> type).equals(type)
        && switch (letter) {
          case 'I', 'J' -> type.scalar() instanceof IntType && hasShape(type);
          case 'F', 'G' -> type.scalar() instanceof FloatType && hasShape(type);
          case 'B' -> type.scalar().equals(IrType.I1) && hasShape(type);
          case 'V' -> type instanceof VectorType && hasShape(type);
          case 'W' -> type.scalar() instanceof PointerType && hasShape(type);
          case 'S' -> type instanceof FloatType;
          case 'N' -> type instanceof IntType;
          case 'P', 'Q' -> type instanceof PointerType;
          case 'M' -> type.equals(new IrType.OpaqueType("metadata"));
          default -> !(type instanceof OpaqueType || type instanceof VoidType);
        };
  }

  private boolean hasShape(IrType type) {
    if (shape == null) {
      shape = type.withScalar(IrType.I1);
    }
    return shape.equals(type.withScalar(IrType.I1));
  }
}
