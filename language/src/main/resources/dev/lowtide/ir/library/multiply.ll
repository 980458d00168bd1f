; Long multiplication, by 32 bits of y a round. Written out, the products of all pairs of words would
; be alive at once, and outgrow the registers and the scratch memory.
define $T @multiply($T %x, $T %y) {
entry:
  br label %step

step:
  %count = phi i32 [ $BITS, %entry ], [ %count.next, %step ]
  %raised = phi $T [ %x, %entry ], [ %raised.next, %step ]
  %rest = phi $T [ %y, %entry ], [ %rest.next, %step ]
  %sum = phi $T [ 0, %entry ], [ %sum.next, %step ]
  %word = trunc $T %rest to i32
  %digit = zext i32 %word to $T
  %row = mul $T %raised, %digit
  %sum.next = add $T %sum, %row
  %raised.next = shl $T %raised, 32
  %rest.next = lshr $T %rest, 32
  %count.next = sub i32 %count, 32
  %more = icmp sgt i32 %count.next, 0
  br i1 %more, label %step, label %done

done:
  ret $T %sum.next
}
