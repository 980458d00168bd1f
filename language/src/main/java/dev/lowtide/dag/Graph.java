package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.RootNode;
import dev.lowtide.base.Region;
import dev.lowtide.base.SourceLocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as one DAG in SSA form, over structured control flow. A node may use any value that is
 * {@linkplain Block#isVisibleFrom visible} from its block. Only a {@link Snapshot} of it can run.
 */
public final class Graph extends RootNode {
  private final String kernel;
  private final SourceLocation location;
  private final TargetLowering target;
  private final long seed;

  @Children private Block[] blocks;
  private List<Region<Block>> body = List.of();
  @CompilationFinal private @Nullable KernelLayout layout;
  private int nextId;

  /** A graph of empty blocks, whose nodes take their junk from {@code seed}. */
  public Graph(
      String kernel, SourceLocation location, TargetLowering target, int blockCount, long seed) {
    super(null);
    this.kernel = kernel;
    this.location = location;
    this.target = target;
    this.seed = seed;
    blocks = new Block[blockCount];
    Arrays.setAll(blocks, index -> new Block(this, index));
    adoptChildren();
  }

  @Override
  public String getName() {
    return kernel;
  }

  public SourceLocation location() {
    return location;
  }

  public TargetLowering target() {
    return target;
  }

  long seed() {
    return seed;
  }

  /** In program order. */
  public List<Block> blocks() {
    return Collections.unmodifiableList(Arrays.asList(blocks));
  }

  public Block block(int index) {
    return blocks[index];
  }

  public List<Region<Block>> body() {
    return body;
  }

  public void setBody(List<Region<Block>> body) {
    this.body = body;
    for (List<Region<Block>> list : regionLists()) {
      for (Region<Block> region : list) {
        if (region instanceof Region.Code(Block block)) {
          block.setScopeEnd(Region.last(list).index());
        } else if (region instanceof Region.Loop(var loopBody)) {
          Block before = blocks[Region.first(loopBody).index() - 1];
          for (Region<Block> part : loopBody) {
            if (part instanceof Region.Code(Block block)) {
              block.setBeforeLoop(before);
            }
          }
        }
      }
    }
  }

  /** The body, and every arm and loop body within it, outer ones first. */
  public List<List<Region<Block>>> regionLists() {
    List<List<Region<Block>>> lists = new ArrayList<>(List.of(body));
    for (int next = 0; next < lists.size(); next++) {
      for (Region<Block> region : lists.get(next)) {
        switch (region) {
          case Region.Code<Block> _ -> {}
          case Region.If(var then, var otherwise) -> lists.addAll(List.of(then, otherwise));
          case Region.Loop(var loopBody) -> lists.add(loopBody);
        }
      }
    }
    return lists;
  }

  public KernelLayout layout() {
    return requireNonNull(layout);
  }

  public void setLayout(KernelLayout layout) {
    this.layout = layout;
  }

  /** One more than the greatest node id. */
  public int idLimit() {
    return nextId;
  }

  int newId() {
    return nextId++;
  }

  /** The graph is a root only so that its nodes have a lock of their own. */
  @Override
  public Object execute(VirtualFrame frame) {
    throw new IllegalStateException("only a snapshot of a graph can run");
  }
}
