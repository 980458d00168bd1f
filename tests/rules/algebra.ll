; The combines that hold on any target.

; fires: constant.fold commute.constant reassociate.constants add.zero subtract.constant
define i32 @constants(i32 %x) {
  %k = mul i32 3, 4
  %a = add i32 %k, %x
  %r = sub i32 %a, 12
  ret i32 %r
}

; fires: add.constant-outward shl.of-sum
define i32 @outward(i32 %x, i32 %y) {
  %a = add i32 %x, 5
  %b = add i32 %a, %y
  %r = shl i32 %b, 2
  ret i32 %r
}

; fires: subtract.self xor.self xor.zero or.redundant multiply.zero
define i32 @selves(i32 %x, i32 %y) {
  %a = sub i32 %x, %x
  %b = xor i32 %y, %y
  %c = mul i32 %y, %a
  %d = xor i32 %x, %b
  %r = or i32 %d, %c
  ret i32 %r
}

; fires: multiply.power-of-two shift.twice shift.trivial
define i32 @shifts(i32 %x, i5 %n) {
  %a = mul i32 %x, 8
  %b = shl i32 %a, 4
  %by = zext i5 %n to i32
  %zero = sub i32 %by, %by
  %r = lshr i32 %b, %zero
  ret i32 %r
}

; fires: shift.known logic.known and.redundant
define i32 @known(i8 %x) {
  %a = zext i8 %x to i32
  %b = lshr i32 %a, 8
  %c = and i32 %a, 256
  %d = and i32 %a, 255
  %e = add i32 %b, %c
  %r = add i32 %d, %e
  ret i32 %r
}

; fires: shift.across-halves
define i64 @far_shift(i64 %x) {
  %r = ashr i64 %x, 40
  ret i64 %r
}

; fires: shl.narrow
define i64 @small_shift(i32 %x) {
  %a = lshr i32 %x, 4
  %b = zext i32 %a to i64
  %r = shl i64 %b, 4
  ret i64 %r
}

; fires on si: half.of-shift
define i32 @low_of_shift(i64 %x) {
  %a = shl i64 %x, 4
  %r = trunc i64 %a to i32
  ret i32 %r
}

; fires on si: pair.of-halves
define i64 @rejoined(i64 %x) {
  %a = lshr i64 %x, 3
  %b = freeze i64 %a
  %r = shl i64 %b, 1
  ret i64 %r
}

; fires: multiply.minus-one
define i32 @times_minus_one(i32 %x) {
  %r = mul i32 %x, -1
  ret i32 %r
}

; fires: division.by-zero
define i32 @guarded_division(i32 %x, i32 %y) {
entry:
  %half = lshr i32 %x, 1
  %square = mul i32 %half, %half
  %low = and i32 %square, 3
  %never = icmp eq i32 %low, 2
  br i1 %never, label %divide, label %done
divide:
  %q = udiv i32 %y, 0
  br label %done
done:
  %r = phi i32 [ %q, %divide ], [ %y, %entry ]
  ret i32 %r
}

; fires: mul-fix.expand
define i32 @fixed_without_fraction(i32 %x, i32 %y) {
  %r = call i32 @llvm.smul.fix.sat.i32(i32 %x, i32 %y, i32 0)
  ret i32 %r
}

; fires: mul-fix.widen
define i32 @fixed_with_fraction(i32 %x, i32 %y) {
  %r = call i32 @llvm.smul.fix.sat.i32(i32 %x, i32 %y, i32 7)
  ret i32 %r
}

; fires: carry.unused
define i32 @low_of_sum(i128 %x, i128 %y) {
  %a = add i128 %x, %y
  %r = trunc i128 %a to i32
  ret i32 %r
}

; fires on si: add-carry.small
define i64 @small_sum(i16 %x, i16 %y) {
  %a = zext i16 %x to i64
  %b = zext i16 %y to i64
  %r = add i64 %a, %b
  ret i64 %r
}

; fires: multiply-high.small
define i64 @small_product(i16 %x, i16 %y) {
  %a = zext i16 %x to i64
  %b = zext i16 %y to i64
  %c = shl i64 %b, 32
  %d = or i64 %b, %c
  %r = mul i64 %a, %d
  ret i64 %r
}

; fires: extend.twice sext.non-negative trunc.of-resize
define i40 @extensions(i8 %x, i32 %y) {
  %a = zext i8 %x to i16
  %b = sext i16 %a to i64
  %c = trunc i64 %b to i40
  %d = lshr i32 %y, 1
  %e = sext i32 %d to i40
  %r = add i40 %c, %e
  ret i40 %r
}

; fires: extend.of-truncate sext-inreg.redundant
define i32 @in_place(i32 %x) {
  %a = trunc i32 %x to i8
  %b = sext i8 %a to i32
  %c = and i32 %b, 63
  %d = trunc i32 %b to i16
  %e = sext i16 %d to i32
  %r = add i32 %c, %e
  ret i32 %r
}

; fires: setcc.commute xor.invert-condition
define i1 @inverted(float %x) {
  %c = fcmp olt float 1.0, %x
  %r = xor i1 %c, true
  ret i1 %r
}

; fires: setcc.decided select.decided
define i32 @decided(i8 %x, i32 %y) {
  %a = zext i8 %x to i32
  %c = icmp slt i32 %a, 256
  %r = select i1 %c, i32 %y, i32 %a
  ret i32 %r
}

; fires: setcc.of-boolean setcc.of-select
define i1 @booleans(i1 %c, i1 %e) {
  %a = sext i1 %c to i32
  %p = icmp eq i32 %a, 0
  %b = select i1 %e, i32 3, i32 12
  %q = icmp ugt i32 %b, 7
  %r = and i1 %p, %q
  ret i1 %r
}

; fires: setcc.narrow
define i1 @narrow_compare(i32 %x, i32 %y) {
  %a = sext i32 %x to i64
  %b = sext i32 %y to i64
  %r = icmp ult i64 %a, %b
  ret i1 %r
}

; fires: select.inverted select.logic
define i1 @select_logic(i1 %c, i1 %e) {
  %n = xor i1 %c, true
  %r = select i1 %n, i1 %e, i1 false
  ret i1 %r
}

; fires on si: select.expand
define i1 @select_booleans(i1 %c, i1 %x, i1 %y) {
  %r = select i1 %c, i1 %x, i1 %y
  ret i1 %r
}

; fires: select.min-max
define i32 @maximum(i32 %x, i32 %y) {
  %c = icmp ule i32 %x, %y
  %r = select i1 %c, i32 %y, i32 %x
  ret i32 %r
}

; fires: phi.same
define i32 @same_phi(i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = add i32 %x, 0
  br label %join
join:
  %r = phi i32 [%x, %entry], [%y, %then]
  ret i32 %r
}

; fires: fneg.twice fabs.of-sign fdiv.power-of-two
define float @signs(float %x) {
  %a = fneg float %x
  %b = fneg float %a
  %c = call float @llvm.fabs.f32(float %a)
  %d = fdiv float %b, 8.0
  %r = fadd float %c, %d
  ret float %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare float @llvm.fabs.f32(float)
declare i32 @llvm.smul.fix.sat.i32(i32, i32, i32)
