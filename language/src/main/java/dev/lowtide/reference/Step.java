package dev.lowtide.reference;

/** One scalar operation of a work-item, with its registers already looked up. */
interface Step {
  void run(WorkItem item);

  static void runAll(Step[] steps, WorkItem item) {
    for (Step step : steps) {
      // Naming the commonest kinds lets the JIT inline them, where a call could go anywhere.
      if (step instanceof QuickIntegers.Binary binary) {
        binary.run(item);
      } else if (step instanceof MemorySteps.Advance advance) {
        advance.run(item);
      } else if (step instanceof QuickIntegers.Compare compare) {
        compare.run(item);
      } else {
        step.run(item);
      }
    }
  }
}
