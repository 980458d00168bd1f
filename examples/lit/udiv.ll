; RUN: %lowtide check %s --target si --compiler %llc

; llc 19 fails this test, and llc 22 passes it.
define i32 @udiv_of_sign_extended(i16 %x, i16 %y) {
  %n = sext i16 %x to i32
  %d = sext i16 %y to i32
  %q = udiv i32 %n, %d
  ret i32 %q
}
