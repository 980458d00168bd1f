package dev.lowtide.check.fuzz;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The expressions that kernels are made of: every operation alone, and the patterns that rules look
 * for, with their near misses. A new combine needs a line here, or the fuzzer will not fire it.
 */
final class Idioms {
  /**
   * A line is conditions, then an expression in prefix form; a bar separates choices.
   *
   * <p>T and U are integer types, F and G float types and B is i1, all of one shape. Values: x y z
   * of T, u v of U, f g h of F, e of G, p q of B. Constants of T: c d any, n a divisor, s t a
   * shift, m a low mask, w a power of two, top its width less one; k l of F. A number has the type
   * of the operand before it, and #N is an i32 below N. {@code (= a E)} names E. Division,
   * conversion to an integer and {@code amount} guard their operands. {@code inexact} results are
   * only stored.
   */
  private static final String TABLE =
      """
      (add|sub|mul|and|or|xor x y)
      (add|sub|mul|and|or|xor x|c y|c|0|1|-1|w|m|x)
      (add|sub|mul|and|or|xor (add|sub|mul|and|or|xor x c|y) d|z|x|m)
      (add|sub|and|or|xor (add|sub|xor x c) (add|sub|xor y|x d|c|-1))
      (add|sub|and|or|xor (zext:T|sext:T u) (zext:T|sext:T v))
      (add|sub|and|or|xor x (zext:T|sext:T p))
      (add|sub|or|xor (and x m|c) (shl y s))
      (sub 0:T (sub 0:T x))
      (add (mul x y) z)
      (add|sub|mul|and|or|xor p q|1|0|p)
      (and (add|sub|mul x c|-1|255|65535) m)
      (shl (add|sub|mul|xor x c|m) s)
      (and|add (xor (or x c) c|m) m|y)
      (and (xor x c) c)
      (and|or (add|sub x (shl y s)) m|c)
      (and|or (and x (or y c)) c|m)
      T=64|48|33 U=32|16|8 (zext:U (add|sub|mul|and|or|xor x y|c))
      T=64|48 U=32 (zext:U (shl (zext:T|sext:T u) s))
      T=64|48 U=32 (and (zext:U (lshr x s|8|1)) 255|65535|1)
      T=32|64 U=8|16|5 (icmp.slt (sext:T (zext:U x)) 0)
      T=32|64 U=8|16 (icmp.slt (zext:U (and x -129|-32769|-32897)) v)
      T=32 U=8|16|24 (sext:T (zext:U (shl x 1|3|s)))
      (shl|lshr|ashr x (amount (add|or|xor|sub y c|s)))
      (@fshl|@fshr x y (add|or|and z c|m))
      (icmp (@smin|@smax|@umin|@umax (and|lshr x s) y|c) c|0)
      (shl|lshr|ashr x|c|-1:T (amount y))
      (shl|lshr|ashr x s|0|top)
      (shl|lshr|ashr (shl|lshr|ashr x s) t|s)
      (shl|lshr|ashr (add|and|or|xor|mul x c|m) s)
      (shl|lshr|ashr (zext:T|sext:T u) s|top)
      T=64|128 (shl|lshr|ashr x (amount (or|and y 31|32|63|64)))
      (and|or (lshr|ashr|shl x s) m|c)
      (and (lshr x (amount y)) (sub (shl 1:T (amount z)) 1))
      (or|xor (and x y|c) (and z (xor y|c -1)))
      (xor (and (xor x z) y) z)
      (or (shl x (= a (amount y))) (lshr x (amount (sub 0:T a))))
      (and (sext:T|zext:T u) m|c)
      (zext:T|sext:T (zext:U|sext:U x))
      (zext:U|sext:U (add|mul|and|or|lshr|ashr|shl x s))
      (zext:T|sext:T (add|sub|mul (zext:U x) v))
      (zext:B x)
      (add.nuw|mul.nuw (and x 1) (and y 1))
      (or.disjoint (shl x 1) (and y 1))
      (lshr.exact|ashr.exact (shl x s) s)
      T=64 U=32 (zext:U (shl x (and y 15|31|63)))
      (zext:T|sext:T (xor p 1))
      (freeze x|p|f)
      (and (freeze undef) 0)
      (mul (zext:T|sext:T (zext:i24|zext:i23|zext:i25|zext:i16 x)) (zext:T|sext:T (zext:i24|zext:i25|zext:i8 y)))
      (mul (lshr|ashr x s) (lshr|ashr y t|s))
      T=64 U=32 (zext:U (lshr|ashr (mul (zext:T|sext:T u) (zext:T|sext:T v)) 32))
      T=128 U=64 (zext:U (lshr (mul (zext:T|sext:T u) (zext:T|sext:T v)) 64))
      T=64 U=32 (or|add (shl (zext:T u) 32) (zext:T|sext:T v))
      T=8|16|24|32|32|33|64 (udiv|sdiv|urem|srem x y)
      T=8|16|32|32|48|64 (udiv|sdiv|urem|srem x n|w)
      T=32|64 (udiv|sdiv|urem|srem (lshr|ashr x s) (lshr|ashr y t|s))
      T=32|64 (udiv|sdiv|urem|srem (lshr|ashr|and x s|top) n)
      T=32|64 U=8|16|19|20|21|23|24|31|32 (udiv|sdiv|urem|srem (zext:T|sext:T u) (zext:T|sext:T v))
      T=32|64 U=16|20|24|32 (udiv|sdiv|urem|srem (zext:T|sext:T (add (mul v u) -1|0)) (zext:T|sext:T v))
      T=65|128 scalar rare (udiv|sdiv|urem|srem x y|n)
      T=64 U=32 (sdiv|sdiv|srem (sext:T u) (sext:T v))
      T=32 U=16|8 (udiv|udiv|urem (sext:T u) (sext:T v))
      (udiv|sdiv|urem|srem x w)
      T=8|16|32|64 (@smul.fix.sat|@umul.fix.sat (shl x 3) y #4|#1)
      (icmp x|c y|c|0|-1|x)
      (icmp (zext:T|sext:T u|p) c|0|1|-1)
      (icmp (zext:T|sext:T u) (zext:T|sext:T v))
      (icmp (and|or|lshr|sub|xor|add x s) c|0|y|x)
      (icmp (select p c d) c|d|0)
      (icmp p q|0|1)
      (xor (icmp x y) 1)
      (and|or|xor (icmp x y|c) (icmp x z|d))
      (select (icmp.eq|icmp.ne (and x 1|8) 0) 0:T|y z|0)
      (select p x|c y|d|0|x)
      (select (xor p 1) x y)
      (select p q|1:B|0:B q|p|1|0)
      (select (icmp x y) x y)
      (select (icmp x y) y x)
      (icmp.eq|icmp.ne (zext:T|sext:T p) 0)
      (select (icmp.eq|icmp.ne (select p c d) d) c d)
      (select (icmp x c|0) x|c|-1:T|1:T|0:T c|x|0|-1|y)
      (select (icmp.eq|icmp.ne (select (icmp x y) c d) c|d) c|z d|y)
      (select (icmp.slt x 0) (sub 0:T x) x)
      (select (icmp u v|0) f|k g|l)
      (@smin|@smax|@umin|@umax x y|c)
      (@smin|@umin (@smax|@umax x c) d)
      (@abs|@ctlz|@cttz x false)
      (select (icmp.eq x 0) -1:T|c (@ctlz|@cttz x true))
      (@ctpop|@bitreverse x)
      T=16|32|48|64|128 (@bswap x)
      (@fshl|@fshr x y|x z|c|s|0)
      (@sadd.sat|@uadd.sat|@ssub.sat|@usub.sat x y|c)
      (@sshl.sat|@ushl.sat x (amount y))
      (overflow:sadd|overflow:uadd|overflow:ssub|overflow:usub|overflow:smul|overflow:umul x y|c)
      (@scmp:i8|@ucmp:i32 x y)
      vector (extract x|f|p)
      vector (extract (insert x|f))
      vector (insert x|f|p|c)
      vector (shuffle x y|c|x)
      vector (shuffle f g)
      vector (run|overlay x y|c)
      vector (run|overlay f g)
      vector (run (run x y))
      T=32 F=32 vector (number (extract (bitcast:F (@vector.reverse x))))
      vector (run|extract|shuffle (run|overlay|shuffle x y))
      vector (run|extract|shuffle (insert (insert x|f|c)))
      vector (run|extract|shuffle (add|sub|or|xor|mul|and x (overlay|insert 0:T y)))
      vector (run|extract|shuffle (shl|lshr|ashr (overlay|insert x y) s))
      vector (run|extract|shuffle (sext:U|zext:U (overlay|insert x 0|c)))
      vector (run|extract|shuffle (overlay 0:T 0))
      vector T=8|16|32|64 (run|extract (regroup (overlay|insert x c|0|y)))
      vector (run|shuffle (@vector.reverse x|f))
      vector (@vector.reduce.add:|@vector.reduce.mul:|@vector.reduce.and:|@vector.reduce.or:|@vector.reduce.xor: x|p)
      vector (@vector.reduce.smin:|@vector.reduce.smax:|@vector.reduce.umin:|@vector.reduce.umax: x)
      T=8|16|32|64 (regroup x)
      T=8|16|32|64 (extract (regroup (insert x)))
      vector (regroup p)
      (fadd|fsub|fmul f|k g|k|f)
      (fadd|fsub|fmul f 0|-0|1|-1|2|0.5)
      (fadd|fsub (fmul f g) h)
      (fadd|fsub|fmul (fneg|@fabs f) (fneg|@fabs g))
      (fneg|@fabs (fneg|@fabs f))
      (fneg|@fabs (fadd|fsub|fmul f g))
      (@fabs (@copysign f (number g)))
      (fdiv f|1:F|k g|2|0.25|k)
      (@sqrt f)
      rare (@fma f g h|k)
      (@floor|@ceil|@trunc|@rint|@round|@roundeven|@nearbyint f)
      (@copysign f|k (number g|l))
      (@minimum|@maximum f g|k)
      (fadd (@minnum|@maxnum f g|k) 1)
      (@ldexp f (sext:i32 (zext:i9|zext:i12|zext:i32 x)))
      (frexp f)
      (fcmp f|k g|k|0|f)
      (fcmp (@fabs|fneg f) g|k|0)
      (xor (fcmp f g) 1)
      (@is.fpclass:B f #1024)
      (select (fcmp f g) f g)
      (select (fcmp f g) g f)
      F=32 (select (fcmp (= a (fadd f g)) (= b (fmul g h))) a b)
      (select (fcmp f k) f|k k|f)
      (select (fcmp f g|0) 1:F|0:F|h 0|1|g)
      (select (fcmp f g|0) -1:T|0:T|x 0|-1|y)
      (fptosi:T (fneg (select (fcmp f g) 1:F 0)))
      (fptosi:T|fptoui:T|fptosi:B|fptoui:B f)
      (@fptosi.sat:T|@fptoui.sat:T f)
      (sitofp:F|uitofp:F x|p)
      (sitofp:F|uitofp:F (lshr|ashr|and x s))
      T=16|32|64 (fpext:F (sitofp:G|uitofp:G x))
      (fpext:G f)
      (fpext:F (fadd|fmul (fpext:G f) e))
      (and|or|xor|lshr (bits f) top|1)
      T=32 F=32 (icmp.slt (bitcast:T (fneg|@fabs (number f))) 0)
      T=32 F=32 (and (bitcast:T (@copysign (number f) (number g))) -2147483648|m)
      T=32 F=32 (number (bitcast:F (and|or|xor x 2147483647|-2147483648|y)))
      T=64 F=32 (sitofp:F|uitofp:F x)
      T=32 F=32 vector (number (extract (bitcast:F (insert x))))
      inexact (@fmuladd f g h)
      F=32 inexact rare (fdiv.loose f|1:F g|k)
      F=32 inexact rare (@exp2|@log2 (mild f))
      F=32 inexact rare (@pow (mild f) (mild g))
      F=32|64 scalar inexact rare (@exp|@exp10|@log|@log10|@sin|@cos|@tan (mild f))
      F=32|64 scalar inexact rare (@atan|@sinh|@cosh|@tanh (mild f))
      scalar rare (frem (mild f) (mild g))
      """;

  /** An operation with operands, or a leaf without. Its word may hold choices. */
  record Expression(String word, List<Expression> operands) {}

  /** The conditions are words such as {@code vector} and {@code T=32|64}. */
  record Idiom(List<String> conditions, Expression expression) {}

  static final List<Idiom> ALL = TABLE.lines().map(Idioms::parse).toList();

  private Idioms() {}

  private static Idiom parse(String line) {
    Deque<String> words =
        new ArrayDeque<>(List.of(line.replace("(", "( ").replace(")", " )").split(" +", -1)));
    List<String> conditions = new ArrayList<>();
    while (!words.getFirst().equals("(")) {
      conditions.add(words.pop());
    }
    return new Idiom(conditions, parse(words));
  }

  private static Expression parse(Deque<String> words) {
    String first = words.pop();
    if (!first.equals("(")) {
      return new Expression(first, List.of());
    }
    var expression = new Expression(words.pop(), new ArrayList<>());
    while (!words.getFirst().equals(")")) {
      expression.operands().add(parse(words));
    }
    words.pop();
    return expression;
  }
}
