package dev.lowtide.ir.prepare;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation.IntOpcode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A number of bytes as a sum of products, modulo 2^64. Each product has a coefficient, and factors
 * of which at most one changes in the loop at hand.
 */
record LinearForm(Map<List<LinearForm.Factor>, Long> terms) {
  /** A value, extended to the width of an address. */
  record Factor(IrValue value, boolean isSigned, boolean isCounter) {}

  static LinearForm of(long constant) {
    return new LinearForm(constant == 0 ? Map.of() : Map.of(List.of(), constant));
  }

  static LinearForm of(Factor factor) {
    return new LinearForm(Map.of(List.of(factor), 1L));
  }

  long constant() {
    return terms.getOrDefault(List.of(), 0L);
  }

  boolean changes() {
    return terms.keySet().stream().anyMatch(LinearForm::changes);
  }

  private static boolean changes(List<Factor> product) {
    return product.stream().anyMatch(Factor::isCounter);
  }

  LinearForm plus(LinearForm other) {
    Map<List<Factor>, Long> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((product, coefficient) -> sum.merge(product, coefficient, Long::sum));
    sum.values().removeIf(coefficient -> coefficient == 0);
    return new LinearForm(sum);
  }

  /** At most one of the two may change. */
  LinearForm times(LinearForm other) {
    LinearForm sum = of(0);
    for (var left : terms.entrySet()) {
      for (var right : other.terms.entrySet()) {
        List<Factor> product =
            Stream.concat(left.getKey().stream(), right.getKey().stream()).toList();
        sum = sum.plus(new LinearForm(Map.of(product, left.getValue() * right.getValue())));
      }
    }
    return sum;
  }

  LinearForm changingPart() {
    Map<List<Factor>, Long> part = new LinkedHashMap<>(terms);
    part.keySet().removeIf(product -> !changes(product));
    return new LinearForm(part);
  }

  /** Computes the sum, with other values in place of the counters. */
  IrValue emit(IrBuilder out, IrType.IntType type, UnaryOperator<IrValue> counters) {
    List<IrValue> products = new ArrayList<>();
    terms.forEach(
        (factors, coefficient) -> {
          IrValue product = Constant.of(type, coefficient);
          for (Factor factor : factors) {
            IrValue value = factor.isCounter ? counters.apply(factor.value) : factor.value;
            product = out.binary(IntOpcode.MUL, out.resize(factor.isSigned, value, type), product);
          }
          products.add(product);
        });
    return products.stream()
        .reduce((x, y) -> out.binary(IntOpcode.ADD, x, y))
        .orElse(Constant.of(type, 0));
  }
}
