; llc 19 keeps the constant of %result in a scalar register. The lanes that stay in the loop then use
; that register for a mask, before the lane that has left gets its copy.
;
; /*!
; [config]
; name: a constant for the lane that leaves first
;
; [test]
; global_size: 2 0 0
; arg_in: 1 buffer long[2] 0 4
; arg_out: 0 buffer int[4] 0x447a0000 0 4 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %to = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id
  br label %outer

outer:
  %round = phi i32 [ 0, %entry ], [ 1, %choose ]
  br label %inner

inner:
  %float = load float, ptr addrspace(1) %from
  %wide = load i64, ptr addrspace(1) %from
  %stop = icmp sle i64 %wide, 0
  br i1 %stop, label %done, label %choose

choose:
  %x = load i32, ptr addrspace(1) %from
  %way = and i32 %x, 3
  switch i32 %way, label %done [ i32 1, label %outer i32 2, label %inner i32 3, label %again ]

again:
  br label %inner

done:
  %result = phi float [ 1000.0, %inner ], [ %float, %choose ]
  %next = getelementptr i32, ptr addrspace(1) %to, i32 1
  store i32 %round, ptr addrspace(1) %next
  store float %result, ptr addrspace(1) %to
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
