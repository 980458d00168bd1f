package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Instruction;
import java.math.BigInteger;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ways out of a block. */
final class Exits {
  private Exits() {}

  /** A jump, which sets the phis of its target. */
  record Edge(Moves phis, StepSequence target) implements StepSequence.Exit {
    @Override
    public StepSequence take(WorkItem item) {
      phis.run(item);
      return target;
    }
  }

  record Conditional(Instruction source, int condition, Edge ifTrue, Edge ifFalse)
      implements StepSequence.Exit {
    @Override
    public StepSequence take(WorkItem item) {
      return (item.steering(condition, source, "a branch") != 0 ? ifTrue : ifFalse).take(item);
    }
  }

  record Multiway(Instruction source, Scalar value, Map<BigInteger, Edge> cases, Edge otherwise)
      implements StepSequence.Exit {
    @Override
    public StepSequence take(WorkItem item) {
      for (int word = 0; word < value.words(); word++) {
        item.steering(value.slot() + word, source, "a switch");
      }
      return cases.getOrDefault(item.integer(value), otherwise).take(item);
    }
  }

  record Enter(
      Instruction source, TranslatedFunction callee, Moves arguments, StepSequence continuation)
      implements StepSequence.Exit {
    @Override
    public StepSequence take(WorkItem item) {
      item.enter(callee, continuation, source);
      arguments.run(item);
      return callee.entry();
    }
  }

  record Leave(Moves result) implements StepSequence.Exit {
    @Override
    public @Nullable StepSequence take(WorkItem item) {
      result.run(item);
      return item.leave();
    }
  }

  record Wait(Instruction source, Meeting meeting, StepSequence continuation)
      implements StepSequence.Exit {
    @Override
    public @Nullable StepSequence take(WorkItem item) {
      item.waitAt(this);
      return null;
    }
  }

  /** Ends the work-item, with no result, unless it lives. */
  record Kill(Instruction source, int lives, StepSequence continuation)
      implements StepSequence.Exit {
    @Override
    public @Nullable StepSequence take(WorkItem item) {
      if (item.steering(lives, source, "llvm.amdgcn.kill") != 0) {
        return continuation;
      }
      item.abandon();
      return null;
    }
  }

  record Fail(Instruction source, KernelFault.Kind kind, String message)
      implements StepSequence.Exit {
    @Override
    public StepSequence take(WorkItem item) {
      throw item.fault(kind, source, message);
    }
  }
}
