/**
 * An OpenCL 1.2 platform over {@code dev.lowtide.api}. {@link dev.lowtide.launcher.opencl.Shim}
 * builds the library that the ICD loader opens. That starts a JVM in the client's process and hands
 * each call to {@code Driver}, which finds its code in {@code Functions}.
 */
package dev.lowtide.launcher.opencl;
