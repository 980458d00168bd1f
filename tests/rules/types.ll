; Type legalization: promoting, splitting, softening and scalarizing.

; fires: integer.promote load.parts store.parts
define i17 @add17(i17 %x, i17 %y) {
  %r = add i17 %x, %y
  ret i17 %r
}

; fires: add.split subtract.split carry.split
; fires on r600: carry.expand
define i128 @sum128(i128 %x, i128 %y, i128 %z) {
  %s = add i128 %x, %y
  %r = sub i128 %s, %z
  ret i128 %r
}

; fires: multiply.split
define i64 @multiply64(i64 %x, i64 %y) {
  %r = mul i64 %x, %y
  ret i64 %r
}

; fires: multiply.split
define i64 @multiply_extended(i32 %x, i32 %y) {
  %a = sext i32 %x to i64
  %b = sext i32 %y to i64
  %r = mul i64 %a, %b
  ret i64 %r
}

; fires: multiply.split multiply-high.split
define i96 @multiply96(i96 %x, i96 %y) {
  %r = mul i96 %x, %y
  ret i96 %r
}

; fires on r600: shift.split
define i64 @shifts64(i64 %x, i6 %n) {
  %by = zext i6 %n to i64
  %a = shl i64 %x, %by
  %b = lshr i64 %x, %by
  %c = ashr i64 %x, %by
  %ab = xor i64 %a, %b
  %r = add i64 %ab, %c
  ret i64 %r
}

; fires: shift.by-words
define i128 @shifts128(i128 %x, i7 %n) {
  %by = zext i7 %n to i128
  %a = shl i128 %x, %by
  %b = lshr i128 %x, %by
  %c = ashr i128 %x, %by
  %ab = xor i128 %a, %b
  %r = add i128 %ab, %c
  ret i128 %r
}

; fires: shift.promote
define i11 @shifts11(i11 %x, i3 %n) {
  %by = zext i3 %n to i11
  %a = lshr i11 %x, %by
  %b = ashr i11 %x, %by
  %c = shl i11 %b, %by
  %r = add i11 %a, %c
  ret i11 %r
}

; fires: setcc.split
define i1 @compare128(i128 %x, i128 %y) {
  %r = icmp sle i128 %x, %y
  ret i1 %r
}

; fires: setcc.promote piecewise.promote
define i9 @choose9(i9 %x, i9 %y, i9 %z) {
  %c = icmp slt i9 %x, %y
  %r = select i1 %c, i9 %y, i9 %z
  ret i9 %r
}

; fires: piecewise.split
define i64 @logic64(i64 %x, i64 %y) {
  %r = xor i64 %x, %y
  ret i64 %r
}

; fires: integer.promote
define i1 @add1(i1 %x, i1 %y) {
  %r = add i1 %x, %y
  ret i1 %r
}

; fires: extend.promote extend.split
define i128 @extend40(i40 %x) {
  %r = sext i40 %x to i128
  ret i128 %r
}

; fires: trunc.promote trunc.to-boolean
define i32 @truncate_to_boolean(i8 %x) {
  %odd = trunc i8 %x to i1
  %r = select i1 %odd, i32 5, i32 9
  ret i32 %r
}

; fires: trunc.split
define i32 @truncate128(i128 %x) {
  %high = lshr i128 %x, 50
  %r = trunc i128 %high to i32
  ret i32 %r
}

; fires: extend.boolean
define i32 @extend_boolean(i32 %x, i32 %y) {
  %c = icmp ult i32 %x, %y
  %r = zext i1 %c to i32
  ret i32 %r
}

; fires: sra.of-shl amdgpu.sext-inreg-to-field
define i32 @sext_inreg(i32 %x) {
  %up = shl i32 %x, 21
  %r = ashr i32 %up, 21
  ret i32 %r
}

; fires: amdgpu.sext-inreg-to-field
define <4 x i32> @sext_inreg_vector(<4 x i32> %x) {
  %low = trunc <4 x i32> %x to <4 x i5>
  %r = sext <4 x i5> %low to <4 x i32>
  ret <4 x i32> %r
}

; fires: sext-inreg.split
define i64 @sext_inreg64(i64 %x) {
  %up = shl i64 %x, 9
  %r = ashr i64 %up, 9
  ret i64 %r
}

; fires: sext-inreg.promote
define i13 @sext_inreg13(i13 %x) {
  %up = shl i13 %x, 4
  %r = ashr i13 %up, 4
  ret i13 %r
}

; Four-wide arithmetic, conversions and comparisons.
; fires: vector.scalarize
define <4 x i32> @four_wide(<4 x i32> %x, <4 x float> %y) {
  %f = sitofp <4 x i32> %x to <4 x float>
  %g = fadd <4 x float> %f, %y
  %c = fcmp olt <4 x float> %g, %f
  %m = mul <4 x i32> %x, %x
  %r = select <4 x i1> %c, <4 x i32> %m, <4 x i32> %x
  ret <4 x i32> %r
}

; A splat with elements inserted.
; fires: shuffle.scalarize insert.scalarize
define <3 x i16> @splat_and_insert(i16 %x, i16 %y) {
  %one = insertelement <3 x i16> poison, i16 %x, i32 0
  %all = shufflevector <3 x i16> %one, <3 x i16> poison, <3 x i32> zeroinitializer
  %r = insertelement <3 x i16> %all, i16 %y, i32 1
  ret <3 x i16> %r
}

; fires: extract.dynamic insert.scalarize
define i8 @dynamic_index(<5 x i8> %v, i2 %i, i2 %j) {
  %w = insertelement <5 x i8> %v, i8 77, i2 %i
  %r = extractelement <5 x i8> %w, i2 %j
  ret i8 %r
}

; fires: bitcast.regroup
define <5 x i12> @regroup(<3 x i20> %x) {
  %sum = add <3 x i20> %x, %x
  %r = bitcast <3 x i20> %sum to <5 x i12>
  ret <5 x i12> %r
}

; A value that comes round a loop meets its glue only later.
; fires: phi.scalarize piecewise.split extract.of-glue half.of-glue
define <2 x i64> @phi_of_vector(<2 x i64> %x, i2 %n) {
entry:
  br label %loop
loop:
  %v = phi <2 x i64> [%x, %entry], [%w, %loop]
  %i = phi i2 [%n, %entry], [%j, %loop]
  %w = add <2 x i64> %v, %x
  %j = add i2 %i, 1
  %more = icmp ne i2 %j, 0
  br i1 %more, label %loop, label %done
done:
  ret <2 x i64> %w
}

; fires: half.widen fpext.half fptrunc.half
define half @half_product(half %x, half %y) {
  %r = fmul half %x, %y
  ret half %r
}

; fires: piecewise.soften anyext.of-glue bitcast.of-glue
define half @phi_of_half(half %x, i2 %n) {
entry:
  br label %loop
loop:
  %v = phi half [%x, %entry], [%w, %loop]
  %i = phi i2 [%n, %entry], [%j, %loop]
  %w = fadd half %v, %x
  %j = add i2 %i, 1
  %more = icmp ne i2 %j, 0
  br i1 %more, label %loop, label %done
done:
  ret half %w
}

; fires: piecewise.soften
define half @half_select(half %x, half %y, i1 %c) {
  %r = select i1 %c, half %x, half %y
  ret half %r
}

; fires: fma.half
define half @half_fma(half %x, half %y, half %z) {
  %r = call half @llvm.fma.f16(half %x, half %y, half %z)
  ret half %r
}

; fires: fneg.expand fabs.expand
define half @half_signs(half %x) {
  %a = call half @llvm.fabs.f16(half %x)
  %r = fneg half %a
  ret half %r
}

; fires: fmuladd.expand
define half @half_fmuladd(half %x, half %y) {
  %r = call half @llvm.fmuladd.f16(half %x, half 2.0, half %y)
  ret half %r
}

; fires on si: fptrunc.half
define half @double_to_half(double %x) {
  %r = fptrunc double %x to half
  ret half %r
}

; fires: freeze.drop freeze.undefined
define i32 @freeze(i32 %x) {
  %a = freeze i32 %x
  %u = freeze i32 undef
  %zero = sub i32 %u, %u
  %r = add i32 %a, %zero
  ret i32 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare half @llvm.fabs.f16(half)
declare half @llvm.fma.f16(half, half, half)
declare half @llvm.fmuladd.f16(half, half, half)
