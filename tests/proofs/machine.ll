; A kernel with a branch on the work-item, one on an argument, a short loop and a store of a byte.
; MachineProofTest plants faults in its code.

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n, i32 %mode) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = shl i32 %group, 10
  %i = add i32 %first, %item
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %body, label %done

body:
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  %x = load i32, ptr addrspace(1) %from
  %plain = icmp eq i32 %mode, 0
  br i1 %plain, label %byte, label %loop

byte:
  %low = trunc i32 %x to i8
  store i8 %low, ptr addrspace(1) %to
  br label %done

loop:
  %trip = phi i32 [ 0, %body ], [ %next, %loop ]
  %y = phi i32 [ %x, %body ], [ %z, %loop ]
  %shifted = lshr i32 %y, 3
  %z = xor i32 %shifted, %mode
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %word

word:
  %result = add i32 %z, %item
  store i32 %result, ptr addrspace(1) %to
  br label %done

done:
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
