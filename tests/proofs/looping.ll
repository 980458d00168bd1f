; The rule of RareRules.java that has this name is wrong for one value, which a loop of any length loads.
; Only the last trip counts, so the value must lie just where the loop ends.

define amdgpu_kernel void @one-value(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %x = load i32, ptr addrspace(1) %from
  %ones = call i32 @llvm.ctpop.i32(i32 %x)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  store i32 %ones, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.ctpop.i32(i32)
