/** The command line: a class for each command, over {@code api} alone. */
package dev.lowtide.launcher;
