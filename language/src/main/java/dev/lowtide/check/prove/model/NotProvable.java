package dev.lowtide.check.prove.model;

/** Ends a proof that cannot be stated. The message completes "not proved, since". */
public final class NotProvable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NotProvable(String cause) {
    super(cause, null, false, false);
  }

  public static NotProvable noTerm(String what) {
    return new NotProvable("there is no term for " + what);
  }

  public static NotProvable outOfTime() {
    return new NotProvable("the time of --timeout ran out");
  }
}
