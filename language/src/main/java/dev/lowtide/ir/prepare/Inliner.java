package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces each call of a function by its body, and drops the intrinsics that are only hints. */
final class Inliner {
  private static final Set<String> HINTS =
      Set.of(
          "llvm.amdgcn.buffer.wbinvl1",
          "llvm.amdgcn.buffer.wbinvl1.sc",
          "llvm.amdgcn.iglp.opt",
          "llvm.amdgcn.s.dcache.inv",
          "llvm.amdgcn.s.dcache.inv.vol",
          "llvm.amdgcn.s.dcache.wb",
          "llvm.amdgcn.s.decperflevel",
          "llvm.amdgcn.s.incperflevel",
          "llvm.amdgcn.s.nop",
          "llvm.amdgcn.s.setprio",
          "llvm.amdgcn.s.sleep",
          "llvm.amdgcn.sched.barrier",
          "llvm.amdgcn.sched.group.barrier",
          "llvm.assume",
          "llvm.donothing",
          "llvm.fake.use",
          "llvm.experimental.noalias.scope.decl",
          "llvm.invariant.end",
          "llvm.lifetime.end",
          "llvm.lifetime.start",
          "llvm.prefetch",
          "llvm.sideeffect",
          "llvm.stackrestore");

  private final Rewriter out;
  private final DataLayout layout;
  private final List<Instruction> allocas = new ArrayList<>();

  private Inliner(IrFunction function, DataLayout layout) {
    this.out = new Rewriter(function);
    this.layout = layout;
  }

  static void run(IrFunction function, DataLayout layout) {
    var inliner = new Inliner(function, layout);
    inliner.out.run(inliner::rewrite);
    function.entry().instructions().addAll(0, inliner.allocas);
  }

  static boolean isFunctionCall(Instruction instruction) {
    return instruction.operation() instanceof Operation.Call call && !call.callee().isIntrinsic();
  }

  private void rewrite(Instruction instruction) {
    if (!(instruction.operation() instanceof Operation.Call call)) {
      out.add(instruction);
    } else if (isFunctionCall(instruction)) {
      inline(instruction, call.callee());
    } else if (!HINTS.contains(call.intrinsic())) {
      out.add(instruction);
    }
  }

  private void inline(Instruction call, IrFunction callee) {
    Map<IrValue, IrValue> values = new HashMap<>();
    for (Parameter parameter : callee.parameters()) {
      values.put(parameter, pass(call.operand(parameter.index()), parameter.attributes()));
    }
    List<BasicBlock> copies =
        callee.copyBlocks(values, instruction -> instruction.copyInto(call, callee));
    BasicBlock entry = copies.getFirst();
    // A call in a loop reuses its variables, so they belong at the start of the kernel.
    entry.instructions().stream().filter(Inliner::isFixedAlloca).forEach(allocas::add);
    entry.instructions().removeIf(Inliner::isFixedAlloca);

    Instruction result = splice(out, callee, copies, call);
    if (result != null) {
      out.replace(call, result);
    }
  }

  /** Goes through a copy of a function's blocks, and gives the result unless it is void. */
  static @Nullable Instruction splice(
      Rewriter out, IrFunction callee, List<BasicBlock> copies, Instruction call) {
    var body = new IrFunction(callee.name(), "", IrType.VOID, List.of(), callee.location());
    body.blocks().addAll(copies);
    List<BasicBlock> reachable = new ControlFlow(body).reversePostOrder();
    var after = new BasicBlock(callee.name() + ".return");
    Instruction result =
        SingleExit.redirectReturns(reachable, after, callee.returnType(), call.location());
    out.enqueue(reachable);
    out.jump(copies.getFirst());
    out.start(after);
    return result == null ? null : out.add(result);
  }

  private static boolean isFixedAlloca(Instruction instruction) {
    return instruction.operation() instanceof Operation.Alloca
        && instruction.operand(0) instanceof Constant.IntConstant;
  }

  /** The callee of a {@code byval} parameter gets a copy of its own to change. */
  private IrValue pass(IrValue argument, Parameter.Attributes attributes) {
    IrType type = attributes.pointee();
    if (type == null || !attributes.has(Parameter.Kind.BYVAL)) {
      return argument;
    }
    int alignment = attributes.alignment() != 0 ? attributes.alignment() : layout.alignment(type);
    Instruction copy =
        out.create(
            new Operation.Alloca(type, alignment), argument.type(), Constant.of(IrType.I32, 1));
    allocas.add(copy);
    new MemoryTransfer(out, copy, argument, alignment, false)
        .expand(Constant.of(IrType.I64, layout.allocationSize(type)), false);
    return copy;
  }
}
