package dev.lowtide.ir.parser;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.ArrayType;
import dev.lowtide.ir.IrType.FloatType;
import dev.lowtide.ir.IrType.IntType;
import dev.lowtide.ir.IrType.OpaqueType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.Alloca;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.Branch;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.Cast;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.ExtractElement;
import dev.lowtide.ir.Operation.ExtractValue;
import dev.lowtide.ir.Operation.Fence;
import dev.lowtide.ir.Operation.FloatBinary;
import dev.lowtide.ir.Operation.FloatCompare;
import dev.lowtide.ir.Operation.FloatNegate;
import dev.lowtide.ir.Operation.Freeze;
import dev.lowtide.ir.Operation.GetElementPtr;
import dev.lowtide.ir.Operation.InsertElement;
import dev.lowtide.ir.Operation.InsertValue;
import dev.lowtide.ir.Operation.IntBinary;
import dev.lowtide.ir.Operation.IntCompare;
import dev.lowtide.ir.Operation.Jump;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Phi;
import dev.lowtide.ir.Operation.Range;
import dev.lowtide.ir.Operation.Return;
import dev.lowtide.ir.Operation.Select;
import dev.lowtide.ir.Operation.ShuffleVector;
import dev.lowtide.ir.Operation.Store;
import dev.lowtide.ir.Operation.Switch;
import dev.lowtide.ir.Operation.Unreachable;
import dev.lowtide.ir.Parameter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The types, and the flags, that each operation takes and gives. */
final class TypeRules {
  private static final DataLayout LAYOUT = new DataLayout(Gpu.SI);
  private static final Flags WRAP = Flags.of(Flag.NUW, Flag.NSW);
  private static final Flags EXACT = Flags.of(Flag.EXACT);
  private static final Flags DISJOINT = Flags.of(Flag.DISJOINT);
  private static final Flags NON_NEGATIVE = Flags.of(Flag.NNEG);
  private static final Flags SAME_SIGN = Flags.of(Flag.SAMESIGN);
  private static final Flags ADDRESS = Flags.of(Flag.INBOUNDS, Flag.NUSW, Flag.NUW);

  private final Instruction instruction;
  private final IrType result;

  private TypeRules(Instruction instruction) {
    this.instruction = instruction;
    this.result = instruction.type();
  }

  static void check(Instruction instruction) {
    checkSize(instruction.type(), instruction.location());
    for (IrValue operand : instruction.operands()) {
      checkSize(operand.type(), instruction.location());
    }
    new TypeRules(instruction).checkOperation();
  }

  static void checkSize(IrType type, SourceLocation location) {
    if (parts(type) > Limits.VALUE_PARTS) {
      throw new InputException(
          location, "the value has more members than the limit of " + Limits.VALUE_PARTS);
    }
  }

  /** The type at {@code indices} in an array or struct. */
  static IrType memberType(IrType aggregate, List<Integer> indices, SourceLocation location) {
    IrType type = aggregate;
    for (int index : indices) {
      if (!type.isAggregate() || index >= type.memberCount()) {
        throw new InputException(location, type + " has no member " + index);
      }
      type = type.member(index);
    }
    return type;
  }

  /** The field of {@code struct} that {@code index} picks, or -1. */
  static int fieldIndex(IrType struct, IrValue index) {
    return index instanceof IntConstant constant
            && constant.type().equals(IrType.I32)
            && constant.value().longValue() < struct.memberCount()
        ? constant.value().intValue()
        : -1;
  }

  private static long parts(IrType type) {
    long parts =
        switch (type) {
          case IntType integer -> (integer.bits() + 63) / 64;
          case VectorType _, ArrayType _ -> Math.max(1, type.memberCount()) * parts(type.member(0));
          case StructType struct ->
              Math.max(1, struct.fields().stream().mapToLong(TypeRules::parts).sum());
          default -> 1;
        };
    return Math.min(parts, Integer.MAX_VALUE);
  }

  private void checkOperation() {
    Operation operation = instruction.operation();
    require(
        (operation.flags().mask() & ~allowedFlags(operation).mask()) == 0,
        "this operation cannot have these flags");
    switch (operation) {
      case IntBinary _ ->
          require(isInteger(result) && allAre(result), "this operation needs integers of one type");
      case FloatBinary _, FloatNegate _ ->
          require(isReal(result) && allAre(result), "this operation needs floats of one type");
      case IntCompare _ ->
          require(
              (isInteger(type(0)) || isPointer(type(0))) && isComparison(),
              "icmp needs integers or pointers of one type");
      case FloatCompare _ ->
          require(isReal(type(0)) && isComparison(), "fcmp needs floats of one type");
      case Cast cast -> {
        if (!canCast(cast.opcode(), type(0), result)) {
          throw error(
              cast.opcode().name().toLowerCase(Locale.ROOT)
                  + " cannot turn "
                  + type(0)
                  + " into "
                  + result);
        }
      }
      case Select _ -> {
        require(
            type(1).equals(result) && type(2).equals(result), "the arms of a select need one type");
        require(
            type(0).equals(IrType.I1) || type(0).equals(result.withScalar(IrType.I1)),
            "a select needs an i1, or one for each lane");
      }
      case Freeze _ -> require(allAre(result), "freeze keeps its operand's type");
      case Phi _ ->
          require(
              allAre(result) && instruction.operands().size() == instruction.blocks().size(),
              "a phi needs one value of its type for each block");
      case ExtractElement _ ->
          require(
              type(0) instanceof VectorType
                  && type(1) instanceof IntType
                  && result.equals(type(0).scalar()),
              "extractelement needs a vector and an integer");
      case InsertElement _ ->
          require(
              result instanceof VectorType
                  && type(0).equals(result)
                  && type(1).equals(result.scalar())
                  && type(2) instanceof IntType,
              "insertelement needs a vector, one of its elements and an integer");
      case ShuffleVector _ ->
          require(
              type(0) instanceof VectorType && allAre(type(0)),
              "shufflevector needs vectors of one type");
      case ExtractValue extract ->
          require(member(extract.indices()).equals(result), "extractvalue gives the member's type");
      case InsertValue insert ->
          require(
              member(insert.indices()).equals(type(1)),
              "the value does not have the member's type");
      case GetElementPtr address -> checkAddress(address);
      case Alloca _ ->
          require(type(0) instanceof IntType, "the count of an alloca must be an integer");
      case Load load -> {
        checkAccess(0, result, load.access());
        checkRanges(load.ranges());
      }
      case Store store -> checkAccess(1, type(0), store.access());
      case AtomicRmw atomic -> checkAtomic(atomic);
      case CompareExchange exchange -> {
        checkAccess(0, type(1), exchange.access());
        require(
            type(1).equals(type(2))
                && (type(1) instanceof IntType || type(1) instanceof PointerType),
            "cmpxchg needs integers or pointers of one type");
      }
      case Call call -> checkCall(call);
      case Branch _ ->
          require(type(0).equals(IrType.I1), "the condition of a branch must be an i1");
      case Switch _ -> checkSwitch();
      case Fence _, Jump _, Return _, Unreachable _ -> {}
    }
  }

  private static Flags allowedFlags(Operation operation) {
    return switch (operation) {
      case IntBinary binary ->
          switch (binary.opcode()) {
            case ADD, SUB, MUL, SHL -> WRAP;
            case UDIV, SDIV, LSHR, ASHR -> EXACT;
            case OR -> DISJOINT;
            default -> Flags.NONE;
          };
      case Cast cast ->
          switch (cast.opcode()) {
            case TRUNC -> WRAP;
            case ZEXT, UITOFP -> NON_NEGATIVE;
            case FPTRUNC, FPEXT -> Flags.FAST;
            default -> Flags.NONE;
          };
      case IntCompare _ -> SAME_SIGN;
      case GetElementPtr _ -> ADDRESS;
      default -> Flags.FAST;
    };
  }

  private static boolean canCast(CastOpcode opcode, IrType from, IrType to) {
    if (from.isAggregate() || to.isAggregate()) {
      return false;
    }
    boolean sameShape = from.withScalar(IrType.I1).equals(to.withScalar(IrType.I1));
    int growth = LAYOUT.bits(to) - LAYOUT.bits(from);
    return switch (opcode) {
      case TRUNC -> sameShape && isInteger(from) && isInteger(to) && growth < 0;
      case ZEXT, SEXT -> sameShape && isInteger(from) && isInteger(to) && growth > 0;
      case FPTRUNC -> sameShape && isReal(from) && isReal(to) && growth < 0;
      case FPEXT -> sameShape && isReal(from) && isReal(to) && growth > 0;
      case FPTOUI, FPTOSI -> sameShape && isReal(from) && isInteger(to);
      case UITOFP, SITOFP -> sameShape && isInteger(from) && isReal(to);
      case PTRTOINT -> sameShape && isPointer(from) && isInteger(to);
      case INTTOPTR -> sameShape && isInteger(from) && isPointer(to);
      case ADDRSPACECAST -> sameShape && isPointer(from) && isPointer(to) && !from.equals(to);
      case BITCAST ->
          growth == 0
              && ((!isPointer(from) && !isPointer(to)) || from.scalar().equals(to.scalar()));
    };
  }

  private void checkAddress(GetElementPtr address) {
    require(
        isPointer(type(0)) && type(0).scalar().equals(result.scalar()),
        "getelementptr needs a pointer");
    IrType indexed = address.sourceType();
    for (int i = 0; i < instruction.operands().size(); i++) {
      require(
          !(type(i) instanceof VectorType) || type(i).lanes() == result.lanes(),
          "the vectors of a getelementptr need one length");
      require(i == 0 || isInteger(type(i)), "the indices of a getelementptr must be integers");
      if (i >= 2) {
        int member =
            indexed instanceof StructType ? fieldIndex(indexed, instruction.operand(i)) : 0;
        if (member < 0 || !(indexed.isAggregate() || indexed instanceof VectorType)) {
          throw error("index " + i + " picks no member of " + indexed);
        }
        indexed = indexed.member(member);
      }
    }
  }

  private void checkAccess(int pointer, IrType value, MemoryAccess access) {
    require(type(pointer) instanceof PointerType, "the address must be a pointer");
    if (access.isAtomic()) {
      require(
          !value.isAggregate()
              && LAYOUT.bits(value) >= 8
              && Integer.bitCount(LAYOUT.bits(value)) == 1,
          "an atomic access needs a value of 8, 16, 32 or 64 bits");
    }
  }

  private void checkAtomic(AtomicRmw atomic) {
    checkAccess(0, result, atomic.access());
    switch (atomic.opcode()) {
      case XCHG -> require(!(result instanceof VectorType), "atomicrmw xchg needs a scalar");
      case FADD, FSUB, FMAX, FMIN, FMAXIMUM, FMINIMUM ->
          require(isReal(result), "this atomic operation needs a float");
      default -> require(result instanceof IntType, "this atomic operation needs an integer");
    }
  }

  private void checkRanges(List<Range> ranges) {
    for (Range range : ranges) {
      require(
          result.scalar() instanceof IntType integer
              && Math.max(range.low().bitLength(), range.high().bitLength()) <= integer.bits(),
          "a range must have the type of its integer");
    }
  }

  private void checkCall(Call call) {
    checkRanges(call.ranges());
    int count = 0;
    for (Parameter parameter : call.callee().parameters()) {
      if (!(parameter.type() instanceof OpaqueType)) {
        require(
            count < instruction.operands().size() && type(count++).equals(parameter.type()),
            "the arguments do not fit the function");
      }
    }
    require(
        count == instruction.operands().size() && result.equals(call.callee().returnType()),
        "the call does not fit the function");
    IntrinsicSignatures.check(call.callee(), instruction);
  }

  private void checkSwitch() {
    require(type(0) instanceof IntType && allAre(type(0)), "a switch needs integers of one type");
    Set<IrValue> cases = new HashSet<>();
    for (IrValue value : instruction.operands().subList(1, instruction.operands().size())) {
      require(value instanceof IntConstant, "the cases of a switch must be numbers");
      require(cases.add(value), "the switch has the same case twice");
    }
  }

  private IrType member(List<Integer> indices) {
    return memberType(type(0), indices, instruction.location());
  }

  private IrType type(int operand) {
    return instruction.operand(operand).type();
  }

  private boolean allAre(IrType type) {
    for (IrValue operand : instruction.operands()) {
      if (!operand.type().equals(type)) {
        return false;
      }
    }
    return true;
  }

  private boolean isComparison() {
    return allAre(type(0)) && result.equals(type(0).withScalar(IrType.I1));
  }

  private static boolean isInteger(IrType type) {
    return type.scalar() instanceof IntType;
  }

  private static boolean isReal(IrType type) {
    return type.scalar() instanceof FloatType;
  }

  private static boolean isPointer(IrType type) {
    return type.scalar() instanceof PointerType;
  }

  private void require(boolean condition, String reason) {
    if (!condition) {
      throw error(reason);
    }
  }

  private InputException error(String reason) {
    return new InputException(instruction.location(), reason);
  }
}
