package dev.lowtide.check.prove.wave;

import dev.lowtide.check.prove.model.Dependence;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import dev.lowtide.term.Simplifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The 64 lanes of a wave, as one of them sees them. That one is any lane, even one without a
 * work-item, so a term for it stands for every lane.
 *
 * <p>A mask of lanes is a variable, of which only this lane's bit is known. What it says about the
 * others is left open, except where a truth cannot differ between lanes. So more can happen here
 * than on the hardware, and never less.
 */
final class Lanes {
  private final Simplifier simplifier;
  private final Dependence varying = new Dependence();
  private final Dependence masks = new Dependence();
  private final Bits number = varying.add(Bits.variable(6));
  private final Bits exists = varying.add(Bits.variable(1));
  private final Map<Bits, Bits> ballots = new HashMap<>();
  private final Map<Bits, Bits> inOtherLanes = new HashMap<>();

  /** This lane's bit of a dword, if the lane is in the low half of the wave, and if in the high. */
  private final List<Map<Bits, Bits>> ownBits = List.of(new HashMap<>(), new HashMap<>());

  Lanes(Simplifier simplifier) {
    this.simplifier = simplifier;
  }

  /** This lane's number, as a dword. */
  Bits number() {
    return number.resize(false, Integer.SIZE);
  }

  /** Whether this lane has a work-item. Some lane has. */
  Bits exists() {
    return exists;
  }

  /** Declares that the variables of a term may differ between lanes. */
  Bits varying(Bits term) {
    new Formula(term).variables().forEach(varying::add);
    return term;
  }

  boolean mayVary(Bits term) {
    return varying.of(simplifier.of(term));
  }

  /** The mask of the lanes in which a truth holds. */
  Bits ballot(Bits truth) {
    Bits simple = simplifier.of(truth);
    if (!varying.of(simple)) {
      return simple.choose(Bits.of(Long.SIZE, -1), Bits.of(Long.SIZE, 0));
    }
    return ballots.computeIfAbsent(simple, _ -> half(1, simple).above(half(0, simple)));
  }

  private Bits half(int half, Bits truth) {
    Bits dword = masks.add(Bits.variable(Integer.SIZE));
    ownBits.get(half).put(dword, truth);
    return dword;
  }

  boolean isMadeOfBallots(Bits term) {
    return masks.of(simplifier.of(term));
  }

  /** This lane's bit of 64. */
  Bits ownBit(Bits mask) {
    Bits low = ownBit(simplifier.of(mask.element(0, Integer.SIZE)), 0);
    Bits high = ownBit(simplifier.of(mask.element(1, Integer.SIZE)), 1);
    return simplifier.of(number.sign().choose(high, low));
  }

  private Bits ownBit(Bits dword, int half) {
    Bits bit = ownBits.get(half).get(dword);
    if (bit == null) {
      bit =
          simplifier.throughLogic(
              dword,
              operand -> ownBit(operand, half),
              other -> other.shiftRight(false, number.field(0, 5)).field(0, 1));
      ownBits.get(half).put(dword, bit);
    }
    return bit;
  }

  /** Whether a truth holds in some lane. */
  Bits any(Bits truth) {
    Bits simple = simplifier.of(truth);
    Bits canHold = simplifier.forSome(simple, varying::of);
    Bits mustHold = simplifier.forSome(simplifier.where(exists, simple).not(), varying::of).not();
    Bits elsewhere = inOtherLanes.computeIfAbsent(simple, _ -> Bits.variable(1));
    return simplifier.of(simple.or(mustHold).or(canHold.and(elsewhere)));
  }
}
