package dev.lowtide.ir.prepare;

import dev.lowtide.base.Region;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.IrFunction;
import java.util.List;

/**
 * A kernel that is ready for the DAG builder.
 *
 * <p>It calls only intrinsics, and none that copies memory or merely gives a hint. It has no
 * constant expressions and no switches, and its last block has its only {@code ret}. The only
 * aggregates are parameters and the results of {@code cmpxchg} and intrinsics, which {@code
 * extractvalue} takes apart directly, and what {@code insertvalue} builds for {@code ret} or an
 * intrinsic.
 *
 * @param function valid SSA, with its blocks in the order of {@code body}
 */
public record PreparedFunction(IrFunction function, List<Region<BasicBlock>> body) {}
