; Masks and vectors of which only a part is demanded, for AArch64.java, Arm.java and X86.java.

; Bits 4 to 7 are set anyway, so ARM and x86 take 0xff.
define i32 @byte_mask(i32 %x) {
  %a = and i32 %x, 15
  %r = or i32 %a, 240
  ret i32 %r
}

; The low byte is shifted out, so ARM and x86 take 0xffff.
define i32 @short_mask(i32 %x) {
  %a = and i32 %x, 65280
  %r = ashr i32 %a, 1
  %s = or i32 %r, 127
  ret i32 %s
}

; The top byte is shifted out, so ARM takes 0xffffff5a for its bic.
define i32 @inverted_byte(i32 %x) {
  %a = and i32 %x, 16777050
  %r = shl i32 %a, 8
  ret i32 %r
}

; 0x0f0f is no logical immediate, but AArch64 takes 0x0f0f0f0f.
define i32 @repeated_field(i32 %x) {
  %a = xor i32 %x, 3855
  %r = shl i32 %a, 16
  ret i32 %r
}

; Only the low byte counts. SI would take 17, but AArch64 takes 0x11111111.
define i32 @nearly_inline(i32 %x) {
  %a = and i32 %x, 529
  %r = shl i32 %a, 24
  ret i32 %r
}

; x86 shifts left by 2.
define <4 x i32> @shift_pair(<4 x i32> %x) {
  %a = lshr <4 x i32> %x, splat (i32 3)
  %b = shl <4 x i32> %a, splat (i32 5)
  %r = and <4 x i32> %b, splat (i32 65280)
  ret <4 x i32> %r
}

; x86 adds four elements, not eight.
define <4 x i32> @low_half(<8 x i32> %x, <8 x i32> %y) {
  %a = add <8 x i32> %x, %y
  %r = shufflevector <8 x i32> %a, <8 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i32> %r
}
