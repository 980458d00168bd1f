package dev.lowtide.check.prove.ir;

import static java.util.Objects.requireNonNull;

import dev.lowtide.check.prove.model.AnyGrid;
import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.check.prove.model.Paths;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.FloatOpcode;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.WorkItemIntrinsic;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a kernel's IR on terms, for any work-item of any launch. */
public final class AnyWorkItem {
  private static final int DEEPEST_CALL = 32;

  /** Intrinsics that only advise the compiler, or let it forget. */
  private static final Set<String> ADVICE =
      Set.of(
          "llvm.lifetime.start",
          "llvm.lifetime.end",
          "llvm.donothing",
          "llvm.sideeffect",
          "llvm.prefetch",
          "llvm.amdgcn.s.waitcnt",
          "llvm.amdgcn.s.nop",
          "llvm.amdgcn.s.sleep",
          "llvm.amdgcn.s.setprio",
          "llvm.amdgcn.s.dcache.inv",
          "llvm.amdgcn.sched.barrier");

  private final AnyLaunch launch;
  private final Simplifier simplifier;
  private final DataLayout layout;
  private final boolean isHsa;
  private final Set<Bits> assumptions = new LinkedHashSet<>();
  private final Storage storage;
  private final Computation computation;
  private final Map<GlobalVariable, ScalarTerm> globals = new HashMap<>();

  /** The truth under which the work-item is at the current instruction. */
  private Bits path = ScalarTerm.YES;

  private int depth;

  /**
   * @param isHsa whether the implicit arguments are not laid out as in the launch
   */
  public AnyWorkItem(AnyLaunch launch, Liberties liberties, boolean isHsa) {
    this.launch = launch;
    this.simplifier = launch.simplifier();
    this.layout = launch.layout();
    this.isHsa = isHsa;
    storage = new Storage(launch, truth -> assumptions.add(simplifier.of(truth)));
    computation = new Computation(launch, liberties, this::require);
  }

  public Meaning run() {
    var _ =
        new Call(
                launch.kernel(), launch.kernel().parameters().stream().map(this::argument).toList())
            .run();
    return storage.meaning(List.copyOf(assumptions));
  }

  private void require(Bits truth) {
    assumptions.add(simplifier.of(path.not().or(truth)));
  }

  private List<ScalarTerm> argument(Parameter parameter) {
    Area buffer = launch.buffers().get(parameter.index());
    ScalarTerm place = ScalarTerm.pointer(launch.arguments(), launch.offsetOf(parameter));
    if (buffer != null) {
      return List.of(ScalarTerm.pointer(buffer, 0));
    }
    if (parameter.attributes().pointee() == null) {
      return storage.load(path, place, parameter.type(), 1);
    }
    if (!parameter.attributes().has(Parameter.Kind.BYREF)
        || layout.bits(parameter.type()) != place.width()) {
      throw NotProvable.noTerm("the way that " + parameter + " is passed");
    }
    return List.of(place);
  }

  private List<ScalarTerm> constant(Constant constant) {
    IrType type = constant.type();
    return switch (constant) {
      case Constant.IntConstant integer ->
          List.of(ScalarTerm.of(Bits.of(layout.bits(type), integer.value())));
      case Constant.FloatConstant real ->
          List.of(ScalarTerm.of(Bits.of(layout.bits(type), real.bits())));
      case GlobalVariable global -> List.of(address(global));
      case Constant.Expression e ->
          computation.apply(
              e.operation(),
              type,
              e.operands(),
              e.operands().stream().map(this::constant).toList());
      case Constant _ when type.isAggregate() || !type.equals(type.scalar()) -> {
        List<ScalarTerm> all = new ArrayList<>(ValueShapes.count(type));
        for (int index = 0; index < type.memberCount(); index++) {
          all.addAll(constant(constant.member(index)));
        }
        yield all;
      }
      case Constant.Undef _ -> List.of(ScalarTerm.undefined(layout.bits(type)));
      case Constant.Poison _ -> List.of(ScalarTerm.poison(layout.bits(type)));
      case Constant.Zero _, Constant.Aggregate _ ->
          List.of(ScalarTerm.of(Bits.of(layout.bits(type), 0)));
    };
  }

  private ScalarTerm address(GlobalVariable global) {
    ScalarTerm address = globals.get(global);
    if (address == null) {
      Constant first = global.initializer();
      if (global.addressSpace() == AddressSpace.LOCAL) {
        throw NotProvable.noTerm("local memory");
      }
      if (!global.isConstant() || first == null) {
        throw NotProvable.noTerm("a global variable that is not constant");
      }
      Area region =
          storage.region(
              global.toString(),
              global.type(),
              layout.allocationSize(global.valueType()),
              layout.alignment(global),
              false);
      address = ScalarTerm.pointer(region, 0);
      globals.put(global, address);
      storage.fill(region, global.valueType(), constant(first));
    }
    return address;
  }

  private ScalarTerm query(WorkItemIntrinsic query, IrType type) {
    AnyGrid.Axis axis = launch.grid().axes().get(query.dimension());
    if (isHsa && query.kind() == WorkItemIntrinsic.Kind.IMPLICIT_ARGUMENT_POINTER) {
      throw NotProvable.noTerm("HSA's implicit arguments");
    }
    ScalarTerm answer =
        switch (query.kind()) {
          case LOCAL_ID -> ScalarTerm.of(axis.localId());
          case GROUP_ID -> ScalarTerm.of(axis.groupId());
          case LOCAL_SIZE -> ScalarTerm.of(axis.localSize());
          case GLOBAL_SIZE -> ScalarTerm.of(axis.globalSize());
          case GROUP_COUNT -> ScalarTerm.of(axis.groups());
          case DISPATCH_POINTER -> ScalarTerm.pointer(launch.packet(), 0);
          case KERNARG_POINTER -> ScalarTerm.pointer(launch.arguments(), launch.firstOffset());
          case IMPLICIT_ARGUMENT_POINTER ->
              ScalarTerm.pointer(launch.arguments(), launch.implicitOffset());
          case BARRIER -> throw NotProvable.noTerm("barriers");
        };
    if (answer.width() != layout.bits(type)) {
      throw NotProvable.noTerm("a " + type + " to the launch's values");
    }
    return answer;
  }

  /** One call of a function. All paths share its values, since each is set only on its own path. */
  private final class Call {
    private final IrFunction function;
    private final Map<IrValue, List<ScalarTerm>> values = new HashMap<>();
    private final Paths<BasicBlock> paths;
    private @Nullable List<ScalarTerm> result;

    Call(IrFunction function, List<List<ScalarTerm>> arguments) {
      this.function = function;
      function.parameters().forEach(own -> values.put(own, arguments.get(own.index())));
      paths = new Paths<>(launch, function.entry(), BasicBlock::successors);
    }

    List<ScalarTerm> run() {
      if (++depth > DEEPEST_CALL) {
        throw new NotProvable("calls may nest more than " + DEEPEST_CALL + " deep");
      }
      Bits start = path;
      paths.walk(start, this::visit, head -> "the loop at " + head + " in " + function);
      path = start;
      depth--;
      IrType type = function.returnType();
      return result != null
          ? result
          : type.equals(IrType.VOID) ? List.of() : constant(new Constant.Poison(type));
    }

    private void visit(BasicBlock block, Bits reached) {
      path = reached;
      for (Instruction instruction : block.instructions()) {
        launch.deadline().heed();
        if (instruction.isTerminator()) {
          leave(block, instruction);
        } else if (!instruction.isPhi()) {
          define(instruction, execute(instruction));
        }
      }
    }

    private List<ScalarTerm> read(IrValue operand) {
      List<ScalarTerm> value =
          operand instanceof Constant known ? constant(known) : requireNonNull(values.get(operand));
      return value.stream()
          .map(scalar -> scalar.map(term -> simplifier.where(path, term)))
          .toList();
    }

    private void define(IrValue name, List<ScalarTerm> value) {
      values.put(name, onPath(value, values.get(name)));
    }

    private List<ScalarTerm> onPath(List<ScalarTerm> value, @Nullable List<ScalarTerm> otherwise) {
      List<ScalarTerm> all = otherwise == null ? value : ScalarTerm.choose(path, value, otherwise);
      return all.stream().map(scalar -> scalar.map(simplifier::of)).toList();
    }

    /** The bits of an operand that must not be poison. */
    private Bits steering(IrValue operand) {
      ScalarTerm value = read(operand).getFirst();
      require(value.isPoison().not());
      return value.bits();
    }

    private void leave(BasicBlock block, Instruction last) {
      SequencedMap<BasicBlock, Bits> edges = new LinkedHashMap<>();
      List<BasicBlock> targets = last.blocks();
      switch ((Operation.Terminator) last.operation()) {
        case Operation.Jump _ -> edges.put(targets.getFirst(), ScalarTerm.YES);
        case Operation.Branch _ -> {
          Bits condition = steering(last.operand(0));
          edges.put(targets.getFirst(), condition);
          edges.merge(targets.getLast(), condition.not(), Bits::or);
        }
        case Operation.Switch _ -> {
          Bits value = steering(last.operand(0));
          Bits isOther = ScalarTerm.YES;
          for (int index = 1; index < targets.size(); index++) {
            Bits matches = value.isEqualTo(read(last.operand(index)).getFirst().bits());
            edges.merge(targets.get(index), isOther.and(matches), Bits::or);
            isOther = simplifier.of(isOther.and(matches.not()));
          }
          edges.merge(targets.getFirst(), isOther, Bits::or);
        }
        case Operation.Return _ ->
            result = onPath(last.operands().isEmpty() ? List.of() : read(last.operand(0)), result);
        case Operation.Unreachable _ -> require(ScalarTerm.NO);
      }
      Bits here = path;
      edges.forEach(
          (target, condition) -> follow(block, target, simplifier.of(here.and(condition))));
    }

    private void follow(BasicBlock from, BasicBlock to, Bits edge) {
      if (simplifier.holds(edge.not())) {
        return;
      }
      path = edge;
      SequencedMap<Instruction, List<ScalarTerm>> incoming = new LinkedHashMap<>();
      for (Instruction phi : to.phis()) {
        incoming.put(
            phi,
            read(phi.incoming(from)).stream()
                .map(x -> computation.passedOn(phi.operation().flags(), phi.type(), x))
                .toList());
      }
      incoming.forEach(this::define);
      paths.lead(to, edge);
    }

    private List<ScalarTerm> execute(Instruction instruction) {
      IrType type = instruction.type();
      List<List<ScalarTerm>> operands = instruction.operands().stream().map(this::read).toList();
      switch (instruction.operation()) {
        case Operation.Alloca alloca -> {
          long size =
              length(operands.getFirst(), "an alloca")
                  * layout.allocationSize(alloca.allocatedType());
          return List.of(storage.allocate(type, size, layout.alignment(alloca)));
        }
        case Operation.Load load -> {
          int alignment = alignment(load.access(), type, instruction.operand(0));
          return within(
              load.ranges(), storage.load(path, operands.getFirst().getFirst(), type, alignment));
        }
        case Operation.Store store -> {
          IrType stored = instruction.operand(0).type();
          int alignment = alignment(store.access(), stored, instruction.operand(1));
          storage.store(
              path, operands.getLast().getFirst(), stored, alignment, operands.getFirst());
          return List.of();
        }
        case Operation.AtomicRmw _, Operation.CompareExchange _, Operation.Fence _ ->
            throw NotProvable.noTerm("atomics");
        case Operation.Call call -> {
          return within(call.ranges(), call(instruction, call, operands));
        }
        default -> {
          return contracted(instruction, operands)
              .orElseGet(
                  () ->
                      computation.apply(
                          instruction.operation(), type, instruction.operands(), operands));
        }
      }
    }

    private int alignment(MemoryAccess access, IrType type, IrValue pointer) {
      if (access.isAtomic()) {
        throw NotProvable.noTerm("atomics");
      }
      if (pointer.type().equals(new IrType.PointerType(AddressSpace.LOCAL))) {
        throw NotProvable.noTerm("local memory");
      }
      return layout.alignment(access, type);
    }

    private static List<ScalarTerm> within(List<Operation.Range> ranges, List<ScalarTerm> value) {
      return value.stream().map(scalar -> IntegerLane.within(ranges, scalar)).toList();
    }

    private int length(List<ScalarTerm> operand, String user) {
      return simplifier
          .constant(operand.getFirst().bits())
          .filter(number -> number.bitLength() < Integer.SIZE)
          .orElseThrow(() -> NotProvable.noTerm(user + " of variable size"))
          .intValue();
    }

    /** A sum with a product in it, if both allow it to be fused and the machine code seems to. */
    private Optional<List<ScalarTerm>> contracted(
        Instruction sum, List<List<ScalarTerm>> operands) {
      boolean subtracts = allowsContraction(sum, FloatOpcode.FSUB);
      for (int side = 0;
          side < 2 && (subtracts || allowsContraction(sum, FloatOpcode.FADD));
          side++) {
        if (sum.operand(side) instanceof Instruction product
            && allowsContraction(product, FloatOpcode.FMUL)) {
          List<ScalarTerm> left = read(product.operand(0));
          List<ScalarTerm> right = read(product.operand(1));
          // The sum's promises are about its own operands, and not about the factors.
          FloatLane floats = computation.floats(Flags.NONE, sum.type());
          FloatLane flagged = computation.floats(sum.operation().flags(), sum.type());
          List<ScalarTerm> lanes = new ArrayList<>();
          for (int lane = 0; lane < left.size(); lane++) {
            ScalarTerm factor =
                subtracts && side == 1 ? FloatLane.negate(left.get(lane)) : left.get(lane);
            ScalarTerm other = operands.get(1 - side).get(lane);
            floats
                .fusedIfSo(
                    List.of(
                        factor,
                        right.get(lane),
                        subtracts && side == 0 ? FloatLane.negate(other) : other))
                .ifPresent(fused -> lanes.add(flagged.promised(List.of(other), fused)));
          }
          if (lanes.size() == left.size()) {
            return Optional.of(lanes);
          }
        }
      }
      return Optional.empty();
    }

    private static boolean allowsContraction(Instruction instruction, FloatOpcode opcode) {
      return instruction.operation() instanceof Operation.FloatBinary binary
          && binary.opcode() == opcode
          && binary.flags().has(Flag.CONTRACT);
    }

    private List<ScalarTerm> call(
        Instruction instruction, Operation.Call call, List<List<ScalarTerm>> operands) {
      IrFunction callee = call.callee();
      WorkItemIntrinsic query = WorkItemIntrinsic.of(callee);
      if (query != null) {
        return List.of(query(query, instruction.type()));
      }
      if (!callee.isIntrinsic()) {
        if (callee.isDeclaration()
            || callee.parameters().stream()
                .anyMatch(own -> own.attributes().has(Parameter.Kind.BYVAL))) {
          throw NotProvable.noTerm("the call of " + callee);
        }
        return new Call(callee, operands).run();
      }
      switch (call.intrinsic()) {
        case "llvm.assume" -> require(steering(instruction.operand(0)));
        case "llvm.trap", "llvm.debugtrap", "llvm.ubsantrap" -> require(ScalarTerm.NO);
        case "llvm.memcpy", "llvm.memcpy.inline", "llvm.memmove" -> {
          var bytes = new IrType.ArrayType(IrType.I8, length(operands.get(2), "a copy"));
          storage.store(
              path,
              operands.get(0).getFirst(),
              bytes,
              1,
              storage.load(path, operands.get(1).getFirst(), bytes, 1));
        }
        case "llvm.memset", "llvm.memset.inline" -> {
          var bytes = new IrType.ArrayType(IrType.I8, length(operands.get(2), "a memset"));
          storage.store(
              path,
              operands.get(0).getFirst(),
              bytes,
              1,
              Collections.nCopies(bytes.length(), operands.get(1).getFirst()));
        }
        default -> {
          return ADVICE.contains(call.intrinsic())
              ? List.of()
              : computation.apply(call, instruction.type(), instruction.operands(), operands);
        }
      }
      return List.of();
    }
  }
}
