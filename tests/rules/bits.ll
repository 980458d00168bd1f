; Bit fields, counts, funnel shifts, and arithmetic that overflows or saturates.

; fires: amdgpu.multiply-24
define i32 @multiply24(i24 %x, i24 %y, i32 %z) {
  %a = zext i24 %x to i32
  %b = zext i24 %y to i32
  %p = mul i32 %a, %b
  %r = add i32 %p, %z
  ret i32 %r
}

; Evergreen has only the unsigned form.
; fires on si: amdgpu.multiply-24
; never on r600: amdgpu.multiply-24
define i32 @multiply24_signed(i24 %x, i24 %y) {
  %a = sext i24 %x to i32
  %b = sext i24 %y to i32
  %r = mul i32 %a, %b
  ret i32 %r
}

; never: amdgpu.multiply-24
define i32 @multiply25(i25 %x, i24 %y) {
  %a = zext i25 %x to i32
  %b = zext i24 %y to i32
  %r = mul i32 %a, %b
  ret i32 %r
}

; The bits known of a select, and of a field, make this a 24-bit multiply.
; fires: amdgpu.multiply-24 amdgpu.field-extract
define i32 @known_through_nodes(i32 %x, i1 %c) {
  %down = lshr i32 %x, 5
  %field = and i32 %down, 1023
  %pick = select i1 %c, i32 1000, i32 77
  %r = mul i32 %field, %pick
  ret i32 %r
}

; fires: amdgpu.field-insert
define i32 @field_insert(i32 %x, i32 %y, i32 %mask) {
  %rest = xor i32 %mask, -1
  %a = and i32 %x, %mask
  %b = and i32 %rest, %y
  %r = or i32 %a, %b
  ret i32 %r
}

; An amount of 0, or of 32, must give the value itself.
; fires: amdgpu.rotl-to-bitalign
define i32 @rotate_left(i32 %x, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 %n)
  ret i32 %r
}

; fires: fshl.expand
define i32 @funnel_left(i32 %x, i32 %y, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %y, i32 %n)
  ret i32 %r
}

; fires: fshl.expand fshr.expand
define i19 @funnel19(i19 %x, i19 %y, i19 %n) {
  %a = call i19 @llvm.fshl.i19(i19 %x, i19 %y, i19 %n)
  %r = call i19 @llvm.fshr.i19(i19 %a, i19 %x, i19 %n)
  ret i19 %r
}

; fires: funnel.by-constant
define i64 @funnel_constant(i64 %x, i64 %y) {
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %y, i64 77)
  ret i64 %r
}

; fires: funnel.trivial
define i32 @funnel_trivial(i32 %x, i32 %y) {
  %a = call i32 @llvm.fshl.i32(i32 %x, i32 0, i32 5)
  %r = call i32 @llvm.fshr.i32(i32 %y, i32 %a, i32 64)
  ret i32 %r
}

; fires: ctlz.promote ctlz.split amdgpu.ctlz
define i50 @leading(i50 %x) {
  %r = call i50 @llvm.ctlz.i50(i50 %x, i1 false)
  ret i50 %r
}

; fires: cttz.promote cttz.split amdgpu.cttz
define i50 @trailing(i50 %x) {
  %r = call i50 @llvm.cttz.i50(i50 %x, i1 false)
  ret i50 %r
}

; fires: ctpop.promote ctpop.split
define i100 @population(i100 %x) {
  %r = call i100 @llvm.ctpop.i100(i100 %x)
  ret i100 %r
}

; fires: reverse.promote reverse.split reverse.expand
define i48 @swap_bytes(i48 %x) {
  %r = call i48 @llvm.bswap.i48(i48 %x)
  ret i48 %r
}

; fires: reverse.promote
define i7 @reverse_bits(i7 %x) {
  %r = call i7 @llvm.bitreverse.i7(i7 %x)
  ret i7 %r
}

; fires: abs.promote abs.expand min-max.expand
define i40 @absolute(i40 %x) {
  %r = call i40 @llvm.abs.i40(i40 %x, i1 false)
  ret i40 %r
}

; fires: overflow.expand
define i1 @product_overflows(i64 %x, i64 %y) {
  %both = call {i64,i1} @llvm.smul.with.overflow.i64(i64 %x, i64 %y)
  %r = extractvalue {i64,i1} %both, 1
  ret i1 %r
}

; fires: saturate.expand overflow.expand
define i8 @saturate_signed(i8 %x, i8 %y, i8 %z) {
  %a = call i8 @llvm.sadd.sat.i8(i8 %x, i8 %y)
  %r = call i8 @llvm.ssub.sat.i8(i8 %a, i8 %z)
  ret i8 %r
}

; fires: saturate.expand
define i64 @saturate_unsigned(i64 %x, i64 %y, i64 %z) {
  %a = call i64 @llvm.uadd.sat.i64(i64 %x, i64 %y)
  %r = call i64 @llvm.usub.sat.i64(i64 %a, i64 %z)
  ret i64 %r
}

; fires: saturate.expand
define i16 @saturate_shift(i16 %x, i4 %n) {
  %by = zext i4 %n to i16
  %r = call i16 @llvm.sshl.sat.i16(i16 %x, i16 %by)
  ret i16 %r
}

declare i40 @llvm.abs.i40(i40, i1)
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i7 @llvm.bitreverse.i7(i7)
declare i48 @llvm.bswap.i48(i48)
declare i50 @llvm.ctlz.i50(i50, i1)
declare i100 @llvm.ctpop.i100(i100)
declare i50 @llvm.cttz.i50(i50, i1)
declare i19 @llvm.fshl.i19(i19, i19, i19)
declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i64 @llvm.fshl.i64(i64, i64, i64)
declare i19 @llvm.fshr.i19(i19, i19, i19)
declare i32 @llvm.fshr.i32(i32, i32, i32)
declare i8 @llvm.sadd.sat.i8(i8, i8)
declare {i64,i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i16 @llvm.sshl.sat.i16(i16, i16)
declare i8 @llvm.ssub.sat.i8(i8, i8)
declare i64 @llvm.uadd.sat.i64(i64, i64)
declare i64 @llvm.usub.sat.i64(i64, i64)
