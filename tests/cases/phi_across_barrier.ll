; A value that reaches a phi of its own block only after a barrier, where other work-items run.
;
; /*!
; [config]
; name: phi across a barrier
;
; [test]
; global_size: 2 0 0
; arg_in: 1 buffer int[2] 5 9
; arg_out: 0 buffer int[2] 5 9
; !*/

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  br label %round

round:
  %count = phi i32 [ 0, %entry ], [ %next, %round ]
  %carried = phi i32 [ 0, %entry ], [ %x, %round ]
  %x = load i32, ptr addrspace(1) %from
  call void @llvm.amdgcn.s.barrier()
  %next = add i32 %count, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %round, label %done

done:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %carried, ptr addrspace(1) %to
  ret void
}
