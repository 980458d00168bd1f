/**
 * The device as a host program sees it: memory that outlives a launch, and a caller's values as a
 * kernel's arguments. The typed API and the polyglot language both stand on it. Depends on {@code
 * ir}, {@code launch}, and {@code check.inputs} for how a kernel uses its pointers.
 */
package dev.lowtide.run.device;
