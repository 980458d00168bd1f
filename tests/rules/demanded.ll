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

; fires on si: demanded.logic-constant
define i32 @inline_mask(i32 %x, i32 %y) {
  %a = xor i32 %x, 252
  %b = add i32 %a, %y
  %r = shl i32 %b, 24
  ret i32 %r
}

; fires: demanded.xor-to-not
define i32 @all_flipped(i32 %x, i32 %y) {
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

; fires: demanded.xor-to-and
define i32 @known_ones_flipped(i32 %x) {
  %a = or i32 %x, 3840
  %r = xor i32 %a, 768
  ret i32 %r
}

; never: demanded.xor-to-and
define i32 @unknown_bit_flipped(i32 %x) {
  %a = or i32 %x, 3840
  %r = xor i32 %a, 769
  ret i32 %r
}

; fires: demanded.arithmetic-constant
define i32 @all_ones_addend(i32 %x) {
  %a = add i32 %x, 65535
  %r = and i32 %a, 4095
  ret i32 %r
}

; fires: demanded.arithmetic-constant multiply.minus-one
define i32 @all_ones_factor(i32 %x) {
  %a = mul i32 %x, 268435455
  %r = shl i32 %a, 4
  ret i32 %r
}

; fires: demanded.bypass
define i32 @addend_above_the_mask(i32 %x, i32 %y) {
  %a = shl i32 %y, 8
  %b = sub i32 %x, %a
  %c = and i32 %b, 255
  %r = or i32 %c, %a
  ret i32 %r
}

; fires: demanded.narrow
define i32 @low_of_wide_product(i64 %x, i64 %y) {
  %a = mul i64 %x, %y
  %b = xor i64 %a, %y
  %r = trunc i64 %b to i32
  ret i32 %r
}

; Low bits of a quotient depend on high ones.
; never: demanded.narrow
define i32 @low_of_wide_quotient(i64 %x) {
  %a = udiv i64 %x, 7
  %r = trunc i64 %a to i32
  ret i32 %r
}

; fires: demanded.shl-of-extend
define i32 @low_of_wide_shift(i32 %x) {
  %a = sext i32 %x to i64
  %b = shl i64 %a, 7
  %r = trunc i64 %b to i32
  ret i32 %r
}

; fires: demanded.trunc-of-srl
define i32 @field_of_low_half(i64 %x) {
  %a = lshr i64 %x, 8
  %b = trunc i64 %a to i32
  %r = and i32 %b, 16777215
  ret i32 %r
}

; never: demanded.trunc-of-srl
define i32 @field_across_halves(i64 %x) {
  %a = lshr i64 %x, 8
  %b = trunc i64 %a to i32
  %r = and i32 %b, 33554431
  ret i32 %r
}

; fires: demanded.sext-inreg-to-shift
define i1 @sign_of_byte(i32 %x) {
  %a = trunc i32 %x to i8
  %b = sext i8 %a to i32
  %r = icmp slt i32 %b, 0
  ret i1 %r
}

; fires: sext-inreg.to-zero-extend
define i1 @byte_without_sign(i32 %x, i8 %y) {
  %a = and i32 %x, -129
  %b = trunc i32 %a to i8
  %r = icmp slt i8 %b, %y
  ret i1 %r
}

; fires: sext-inreg.shift-pair
define i32 @shifted_byte(i32 %x) {
  %a = shl i32 %x, 3
  %b = trunc i32 %a to i8
  %r = sext i8 %b to i32
  ret i32 %r
}

; fires: demanded.float-sign
define i32 @sign_of_negated(float %x) {
  %a = fneg float %x
  %b = bitcast float %a to i32
  %r = lshr i32 %b, 31
  ret i32 %r
}

; fires: amdgpu.shift-amount demanded.bypass
define i32 @five_bits_of_amount(i32 %x, i32 %n) {
  %a = add i32 %n, 96
  %b = or i32 %n, 64
  %c = and i32 %a, 31
  %s = lshr i32 %x, %c
  %r = call i32 @llvm.fshr.i32(i32 %s, i32 %x, i32 %b)
  ret i32 %r
}

; fires: amdgpu.shift-amount
define i64 @six_bits_of_amount(i64 %x, i64 %n) {
  %a = and i64 %n, 63
  %r = ashr i64 %x, %a
  ret i64 %r
}

; Only the low byte of each element is demanded, and so of each scalar that went into one.
; fires: demanded.logic-constant or.redundant
define <2 x i8> @through_vector_bitcast(i64 %x, i64 %y) {
  %a = or i64 %x, 280375465148160
  %b = xor i64 %a, %y
  %v = bitcast i64 %b to <2 x i32>
  %r = trunc <2 x i32> %v to <2 x i8>
  ret <2 x i8> %r
}

; The mask seems needless, since the bits above the low byte are zero. But it is why they are.
; never: demanded.bypass
define i32 @mask_round_a_loop(i32 %y) {
entry:
  %z = and i32 %y, -16776961
  br label %loop
loop:
  %x = phi i32 [ 0, %entry ], [ %next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %a = lshr i32 %x, 8
  %b = or i32 %a, %z
  %c = and i32 %b, 255
  %next = xor i32 %c, 1
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, 6
  br i1 %more, label %loop, label %done
done:
  %r = mul i32 %next, 16777216
  ret i32 %r
}

; The address is not said to be aligned, but its low bits are known.
; fires on r600: amdgpu.shift-by-known
define i8 @byte_at_known_place(i8 %x, i32 %i) {
  %s = alloca [4 x i32], align 4, addrspace(5)
  %j = and i32 %i, 12
  %k = or i32 %j, 1
  %p = getelementptr i8, ptr addrspace(5) %s, i32 %k
  store volatile i8 %x, ptr addrspace(5) %p
  %r = load volatile i8, ptr addrspace(5) %p
  ret i8 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.fshr.i32(i32, i32, i32)
