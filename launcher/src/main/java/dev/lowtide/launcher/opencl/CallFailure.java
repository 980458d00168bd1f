package dev.lowtide.launcher.opencl;

/** Ends a call, or a command, with an error code. The message says why. */
final class CallFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final Status status;

  CallFailure(Status status, String reason) {
    super(reason, null, false, false);
    this.status = status;
  }
}
