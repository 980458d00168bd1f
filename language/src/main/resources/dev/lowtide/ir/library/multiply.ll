; Long multiplication in private memory, a pair of 32-bit words a round. Written out, the products
; of all pairs would be alive at once, and the code would grow as the square of the width.
define $T @multiply($T %x, $T %y) {
entry:
  %xs = alloca $T, align 8, addrspace(5)
  %ys = alloca $T, align 8, addrspace(5)
  %sum = alloca $T, align 8, addrspace(5)
  store $T %x, ptr addrspace(5) %xs, align 8
  store $T %y, ptr addrspace(5) %ys, align 8
  %words = lshr i32 $BITS, 5
  br label %row

row:
  %i = phi i32 [ 0, %entry ], [ %i.next, %row.end ]
  %y.at = getelementptr i32, ptr addrspace(5) %ys, i32 %i
  %y.word = load i32, ptr addrspace(5) %y.at, align 4
  %digit = zext i32 %y.word to i64
  %is.first = icmp eq i32 %i, 0
  br label %column

column:
  %k = phi i32 [ %i, %row ], [ %k.next, %column ]
  %carry = phi i64 [ 0, %row ], [ %carry.next, %column ]
  %j = sub i32 %k, %i
  %x.at = getelementptr i32, ptr addrspace(5) %xs, i32 %j
  %x.word = load i32, ptr addrspace(5) %x.at, align 4
  %sum.at = getelementptr i32, ptr addrspace(5) %sum, i32 %k
  %found = load i32, ptr addrspace(5) %sum.at, align 4
  %before = select i1 %is.first, i32 0, i32 %found
  %factor = zext i32 %x.word to i64
  %addend = zext i32 %before to i64
  %product = mul i64 %factor, %digit
  %partial = add i64 %product, %addend
  %total = add i64 %partial, %carry
  %low = trunc i64 %total to i32
  store i32 %low, ptr addrspace(5) %sum.at, align 4
  %carry.next = lshr i64 %total, 32
  %k.next = add i32 %k, 1
  %more.columns = icmp ult i32 %k.next, %words
  br i1 %more.columns, label %column, label %row.end

row.end:
  %i.next = add i32 %i, 1
  %more.rows = icmp ult i32 %i.next, %words
  br i1 %more.rows, label %row, label %done

done:
  %result = load $T, ptr addrspace(5) %sum, align 8
  ret $T %result
}
