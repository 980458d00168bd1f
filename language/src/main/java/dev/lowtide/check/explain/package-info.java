/**
 * Records a kernel's compilation, and writes it as a page that steps through the rewrites. The
 * page's own code is in this package's resources. Depends on {@code run} and {@code check}.
 */
package dev.lowtide.check.explain;
