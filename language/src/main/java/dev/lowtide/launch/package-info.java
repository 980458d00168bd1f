/** What an executor is asked to do: a kernel, a grid and arguments. Depends on {@code base}. */
package dev.lowtide.launch;
