package dev.lowtide.dag;

/**
 * Works out what the users of a value need of it, by asking them and their users a few levels up.
 */
final class Demand {
  /**
   * A value with more users whose own users would have to be asked is taken to be demanded whole.
   */
  private static final int MOST_USERS_ASKED = 4;

  private Demand() {}

  static long bits(Value value, int depth) {
    long all = value.type().mask();
    if (value.bits() > Long.SIZE
        || depth >= KnownBits.MAXIMUM_DEPTH
        || value.useCount > MOST_USERS_ASKED) {
      return all;
    }
    long demanded = 0;
    for (Use use = value.firstUse; use != null && demanded != all; use = use.next) {
      DagNode user = use.user();
      int operand = position(user, use);
      // A user that needs all of this even for none of its result need not ask its own users.
      long least = user.demandedBits(operand, 0) & all;
      demanded |=
          least == all ? all : user.demandedBits(operand, bits(user.result(), depth + 1)) & all;
    }
    return demanded;
  }

  static long elements(Value value, int depth) {
    long all = value.type().elementMask();
    if (!value.type().hasElementMask() || depth >= KnownBits.MAXIMUM_DEPTH) {
      return all;
    }
    long demanded = 0;
    int asked = 0;
    for (Use use = value.firstUse; use != null && demanded != all; use = use.next) {
      DagNode user = use.user();
      int operand = position(user, use);
      long needed = user.demandedElements(operand, -1L) & all;
      boolean mayNeedFewer = needed != (user.demandedElements(operand, 0) & all);
      if (mayNeedFewer && asked++ < MOST_USERS_ASKED) {
        Value result = user.result();
        needed &=
            user.demandedElements(
                operand,
                result.type().isVector() ? elements(result, depth + 1) : bits(result, depth + 1));
      }
      demanded |= needed;
    }
    return demanded;
  }

  private static int position(DagNode user, Use use) {
    int operand = 0;
    while (user.use(operand) != use) {
      operand++;
    }
    return operand;
  }
}
