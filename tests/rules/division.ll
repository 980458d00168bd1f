; Integer division, and the traps in its shortcuts.

; fires: integer.promote amdgpu.divide-small
define i8 @sdiv8(i8 %x, i8 %d) {
  %r = sdiv i8 %x, %d
  ret i8 %r
}

; fires: amdgpu.divide-small
define i16 @sdiv16(i16 %x, i16 %d) {
  %r = sdiv i16 %x, %d
  ret i16 %r
}

; fires: amdgpu.divide-small
define i16 @srem16(i16 %x, i16 %d) {
  %r = srem i16 %x, %d
  ret i16 %r
}

; fires: amdgpu.divide-small
define i16 @udiv16(i16 %x, i16 %d) {
  %r = udiv i16 %x, %d
  ret i16 %r
}

; The greatest dividends that the float path takes, over any divisor.
; fires: amdgpu.divide-small
define i32 @udiv20(i32 %x, i32 %d) {
  %small = and i32 %x, 1048575
  %r = udiv i32 %small, %d
  ret i32 %r
}

; The reciprocal may be 1 ulp off, which 24 bits do not survive.
; fires: amdgpu.divide-by-reciprocal
; never: amdgpu.divide-small
define i24 @udiv24(i24 %x, i24 %d) {
  %r = udiv i24 %x, %d
  ret i24 %r
}

; Many sign bits do not make an unsigned operand small.
; fires: amdgpu.divide-by-reciprocal
; never: amdgpu.divide-small
define i32 @udiv_of_negative(i16 %x, i16 %d) {
  %wide = sext i16 %x to i32
  %by = sext i16 %d to i32
  %r = udiv i32 %wide, %by
  ret i32 %r
}

; fires: amdgpu.divide-by-reciprocal
define i32 @udiv32(i32 %x, i32 %d) {
  %r = udiv i32 %x, %d
  ret i32 %r
}

; fires: amdgpu.divide-by-reciprocal
define i32 @urem32(i32 %x, i32 %d) {
  %r = urem i32 %x, %d
  ret i32 %r
}

; fires: division.sign-fix
define i32 @sdiv32(i32 %x, i32 %d) {
  %r = sdiv i32 %x, %d
  ret i32 %r
}

; fires: division.sign-fix
define i32 @srem32(i32 %x, i32 %d) {
  %r = srem i32 %x, %d
  ret i32 %r
}

; fires: amdgpu.divide-by-reciprocal multiply-high.split
define i64 @udiv64(i64 %x, i64 %d) {
  %r = udiv i64 %x, %d
  ret i64 %r
}

; fires: division.sign-fix amdgpu.divide-by-reciprocal
define i64 @sdiv64(i64 %x, i64 %d) {
  %r = sdiv i64 %x, %d
  ret i64 %r
}

; fires: division.sign-fix
define i64 @srem64(i64 %x, i64 %d) {
  %r = srem i64 %x, %d
  ret i64 %r
}

; fires: division.narrow
define i64 @udiv64_of_32(i32 %x, i32 %d) {
  %wide = zext i32 %x to i64
  %by = zext i32 %d to i64
  %r = udiv i64 %wide, %by
  ret i64 %r
}

; fires: division.narrow
define i64 @sdiv64_of_31(i31 %x, i32 %d) {
  %wide = sext i31 %x to i64
  %by = sext i32 %d to i64
  %r = sdiv i64 %wide, %by
  ret i64 %r
}

; -2^31 / -1 fits 64 bits, but not the narrowed form.
; never: division.narrow
define i64 @sdiv64_of_32(i32 %x, i8 %y) {
  %wide = sext i32 %x to i64
  %odd = or i8 %y, 1
  %by = sext i8 %odd to i64
  %r = sdiv i64 %wide, %by
  ret i64 %r
}

; fires: division.non-negative
define i32 @sdiv_of_magnitudes(i31 %x, i31 %d) {
  %wide = zext i31 %x to i32
  %by = zext i31 %d to i32
  %r = sdiv i32 %wide, %by
  ret i32 %r
}

; The reciprocal is worked out once.
; fires: loop.hoist
define i32 @divisor_in_loop(i32 %x, i32 %d) {
entry:
  br label %loop
loop:
  %v = phi i32 [%x, %entry], [%w, %loop]
  %i = phi i32 [0, %entry], [%j, %loop]
  %rest = urem i32 %v, %d
  %w = mul i32 %rest, 77
  %j = add i32 %i, 1
  %trips = and i32 %x, 3
  %more = icmp ult i32 %i, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %w
}

; fires: udiv.by-constant
define <4 x i32> @udiv_constants(<4 x i32> %x) {
  %r = udiv <4 x i32> %x, <i32 3, i32 7, i32 641, i32 -3>
  ret <4 x i32> %r
}

; fires: udiv.by-constant remainder.by-constant
define <2 x i64> @urem64_constants(<2 x i64> %x) {
  %r = urem <2 x i64> %x, <i64 7, i64 1000000007>
  ret <2 x i64> %r
}

; fires: sdiv.by-constant
define <6 x i32> @sdiv_constants(<6 x i32> %x) {
  %r = sdiv <6 x i32> %x, <i32 3, i32 -7, i32 8, i32 1, i32 -2147483648, i32 2147483647>
  ret <6 x i32> %r
}

; fires: sdiv.by-constant remainder.by-constant
define i64 @srem64_constant(i64 %x) {
  %r = srem i64 %x, -10
  ret i64 %r
}

; fires: udiv.power-of-two urem.power-of-two
define i32 @powers_of_two(i32 %x) {
  %q = udiv i32 %x, 16
  %m = urem i32 %x, 64
  %r = xor i32 %q, %m
  ret i32 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
