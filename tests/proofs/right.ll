; Functions whose steps on values can all be proved.

define i32 @facts(i32 %x, i32 %y) {
  %byte = lshr i32 %x, 24
  %sum = add i32 %byte, 3
  %same = and i32 %sum, 511
  %small = ashr i32 %y, 20
  %up = shl i32 %small, 16
  %down = ashr i32 %up, 16
  %marked = or i32 %down, 65536
  %mixed = xor i32 %marked, %same
  %r = and i32 %mixed, 65535
  ret i32 %r
}

define <2 x i8> @bytes(<2 x i8> %x, <2 x i8> %y) {
  %sum = add <2 x i8> %x, %y
  %r = lshr <2 x i8> %sum, <i8 1, i8 3>
  ret <2 x i8> %r
}

define i64 @loop(i64 %x, i32 %count) {
entry:
  %trips = and i32 %count, 7
  br label %body
body:
  %value = phi i64 [ %x, %entry ], [ %next, %body ]
  %trip = phi i32 [ 0, %entry ], [ %later, %body ]
  %shifted = lshr i64 %value, 5
  %next = add i64 %shifted, %x
  %later = add i32 %trip, 1
  %again = icmp ult i32 %trip, %trips
  br i1 %again, label %body, label %end
end:
  ret i64 %next
}
