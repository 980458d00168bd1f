; The operations on bfloat where rounding twice could go wrong, and a few others.

define bfloat @fma_bf16(bfloat %x, bfloat %y, bfloat %z) {
  %r = call bfloat @llvm.fma.bf16(bfloat %x, bfloat %y, bfloat %z)
  ret bfloat %r
}

define bfloat @fmuladd_bf16(bfloat %x, bfloat %y, bfloat %z) {
  %r = call bfloat @llvm.fmuladd.bf16(bfloat %x, bfloat %y, bfloat %z)
  ret bfloat %r
}

define bfloat @sqrt_bf16(bfloat %x) {
  %r = call bfloat @llvm.sqrt.bf16(bfloat %x)
  ret bfloat %r
}

define bfloat @copysign_bf16(bfloat %x, bfloat %y) {
  %r = call bfloat @llvm.copysign.bf16(bfloat %x, bfloat %y)
  ret bfloat %r
}

define bfloat @of_double(double %x) {
  %r = fptrunc double %x to bfloat
  ret bfloat %r
}

define bfloat @of_unsigned(i64 %x) {
  %r = uitofp i64 %x to bfloat
  ret bfloat %r
}

define bfloat @of_signed(i64 %x) {
  %r = sitofp i64 %x to bfloat
  ret bfloat %r
}

define <2 x i1> @less(<2 x bfloat> %x) {
  %r = fcmp olt <2 x bfloat> %x, <bfloat 0xR3F80, bfloat -2.0>
  ret <2 x i1> %r
}

define bfloat @remainder(bfloat %x, bfloat %y) {
  %r = frem bfloat %x, %y
  ret bfloat %r
}

define bfloat @sign_of_half(bfloat %x, half %y) {
  %sign = bitcast half %y to bfloat
  %r = call bfloat @llvm.copysign.bf16(bfloat %x, bfloat %sign)
  ret bfloat %r
}

define { <2 x bfloat>, <2 x i32> } @fraction_and_exponent(<2 x bfloat> %x) {
  %r = call { <2 x bfloat>, <2 x i32> } @llvm.frexp.v2bf16.v2i32(<2 x bfloat> %x)
  ret { <2 x bfloat>, <2 x i32> } %r
}

define bfloat @reductions(<3 x bfloat> %x) {
  %greatest = call bfloat @llvm.vector.reduce.fmaximum.v3bf16(<3 x bfloat> %x)
  %r = call bfloat @llvm.vector.reduce.fadd.v3bf16(bfloat %greatest, <3 x bfloat> %x)
  ret bfloat %r
}
