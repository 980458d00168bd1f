package dev.lowtide.api;

import dev.lowtide.base.KernelFault;

/**
 * The kernel is at fault: it went out of bounds, did something undefined or hit the step limit. The
 * message names the kernel, the work-item and the place.
 */
public final class KernelFaultException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  KernelFaultException(KernelFault cause) {
    super(cause.getMessage(), cause);
  }
}
