package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.base.Region;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.WaveView;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order of turns in a kernel whose lanes exchange values. Of a wave's lanes that wait with an
 * offer, those go on that a real wave would come to first. A barrier opens once no offer is left.
 */
final class WaveTurns {
  private static final int LANES = Long.SIZE;

  /** A work-item, as a lane of its wave. */
  private final class Lane implements WaveView {
    final ItemState state;

    /** For the first block of each loop, the trips since the loop was entered. */
    final int[] trips = new int[blocks];

    boolean hasOffer;
    int offer;

    Lane(ItemState state) {
      this.state = state;
    }

    @Override
    public void offer(int bits) {
      offer = bits;
      hasOffer = true;
    }

    @Override
    public int lane() {
      return state.number % LANES;
    }

    @Override
    public long active() {
      return active;
    }

    @Override
    public int offered(int lane) {
      return offers[lane];
    }

    /** Its wave, each loop around it with the trip, and its block. */
    int[] position() {
      IntStream.Builder position = IntStream.builder().add(state.number / LANES);
      loops.forEach(
          (first, last) -> {
            if (first <= state.nextBlock && state.nextBlock <= last) {
              position.add(first).add(trips[first]);
            }
          });
      return position.add(state.nextBlock).build().toArray();
    }
  }

  private final int blocks;

  /** The last block of each loop, by its first. */
  private final Map<Integer, Integer> loops = new TreeMap<>();

  private final List<Lane> lanes;
  private final Deque<Lane> ready = new ArrayDeque<>();
  private final int[] offers = new int[LANES];
  private long active;

  /** {@code states} are in the order of their numbers. */
  WaveTurns(Graph graph, ItemState[] states) {
    blocks = graph.blocks().size();
    for (List<Region<Block>> list : graph.regionLists()) {
      for (Region<Block> region : list) {
        if (region instanceof Region.Loop(var body)) {
          loops.put(Region.first(body).index(), Region.last(body).index());
        }
      }
    }
    lanes = Stream.of(states).map(Lane::new).toList();
  }

  static boolean areNeededBy(Graph graph) {
    return graph.blocks().stream()
        .flatMap(block -> block.nodes().stream())
        .anyMatch(DagNode::makesOffer);
  }

  void startGroup() {
    lanes.forEach(lane -> Arrays.fill(lane.trips, 0));
  }

  @TruffleBoundary
  WaveView viewOf(ItemState state) {
    return lanes.get(state.number);
  }

  /** Notes that a work-item goes round the loop of these blocks again. */
  @TruffleBoundary
  void noteTrip(ItemState state, int first, int last) {
    int[] trips = lanes.get(state.number).trips;
    trips[first]++;
    Arrays.fill(trips, first + 1, last + 1, 0);
  }

  /** The work-item whose turn is next, if the turn starts at {@code block}. Not all have ended. */
  @TruffleBoundary
  @Nullable ItemState takeAt(int block) {
    if (ready.isEmpty()) {
      release();
    }
    return ready.getFirst().state.nextBlock == block ? ready.removeFirst().state : null;
  }

  private void release() {
    List<Lane> offering = lanes.stream().filter(lane -> lane.hasOffer).toList();
    if (offering.isEmpty()) {
      lanes.stream().filter(lane -> lane.state.nextBlock != ItemState.ENDED).forEach(ready::add);
      return;
    }
    int[] earliest = offering.stream().map(Lane::position).min(Arrays::compare).orElseThrow();
    active = 0;
    for (Lane lane : offering) {
      if (Arrays.equals(lane.position(), earliest)) {
        lane.hasOffer = false;
        offers[lane.lane()] = lane.offer;
        active |= 1L << lane.lane();
        ready.add(lane);
      }
    }
  }
}
