package dev.lowtide.reference;

/** One scalar operation of a work-item, with its registers already looked up. */
interface Step {
  void run(WorkItem item);

  static void runAll(Step[] steps, WorkItem item) {
    for (Step step : steps) {
      step.run(item);
    }
  }
}
