; Simplification by the bits that users demand.

; fires: demanded.logic-constant and.redundant
define i32 @needless_mask(i32 %x) {
  %a = and i32 %x, 65535
  %r = shl i32 %a, 16
  ret i32 %r
}

; The mask stays for its other user.
; fires: demanded.bypass
define i32 @shared_mask(i32 %x) {
  %a = or i32 %x, 65280
  %b = and i32 %a, 255
  %c = udiv i32 %a, 3
  %r = xor i32 %b, %c
  ret i32 %r
}

; fires: demanded.constant
define i32 @known_where_demanded(i32 %x, i32 %y) {
  %a = shl i32 %x, 8
  %b = or i32 %a, 5
  %c = add i32 %b, %y
  %r = and i32 %c, 15
  ret i32 %r
}

; fires: demanded.logic-constant
define i32 @inline_mask(i32 %x, i32 %y) {
  %a = xor i32 %x, 255
  %b = add i32 %a, %y
  %r = shl i32 %b, 24
  ret i32 %r
}

; fires: demanded.xor-to-or demanded.sra-to-srl
define i32 @disjoint(i32 %x, i32 %y) {
  %a = shl i32 %x, 16
  %b = ashr i32 %y, 9
  %c = and i32 %b, 4095
  %r = xor i32 %a, %c
  ret i32 %r
}

; The fill is demanded.
; never: demanded.sra-to-srl
define i32 @fill(i32 %x) {
  %a = ashr i32 %x, 9
  %r = and i32 %a, 16777215
  ret i32 %r
}

; fires: demanded.shift-pair
define i32 @shift_pair(i32 %x) {
  %a = lshr i32 %x, 3
  %b = shl i32 %a, 5
  %r = and i32 %b, -32
  ret i32 %r
}

; never: demanded.shift-pair
define i32 @shift_pair_that_clears(i32 %x) {
  %a = lshr i32 %x, 3
  %r = shl i32 %a, 5
  ret i32 %r
}

; fires: demanded.any-extend
define i32 @extension(i8 %x, i32 %y) {
  %a = sext i8 %x to i32
  %b = add i32 %a, %y
  %r = and i32 %b, 255
  ret i32 %r
}

; fires: amdgpu.multiply-24
define i16 @low_product(i16 %x, i16 %y) {
  %r = mul i16 %x, %y
  ret i16 %r
}

; fires: demanded.bypass
define i32 @float_without_sign(float %x) {
  %a = fneg float %x
  %b = bitcast float %a to i32
  %r = and i32 %b, 8388607
  ret i32 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
