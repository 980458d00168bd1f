/**
 * Gives SI's variables their registers. A VGPR is live along the logical control flow, which a lane
 * follows, and an SGPR along the linear one, which the wave follows. Depends on {@code
 * backend.common} and {@code backend.si.code}.
 */
package dev.lowtide.backend.si.allocate;
