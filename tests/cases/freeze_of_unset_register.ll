; A phi with an undefined input leaves its register unset, so its lanes may differ though its
; inputs are uniform. Once frozen, a branch and a select on it must still agree in each lane.
;
; /*!
; [config]
; name: freeze of a phi with an undefined input
; dimensions: 1
; global_size: 64 0 0
;
; [test]
; arg_in: 0 buffer int[64] repeat 5
; arg_in: 1 int 1
; arg_out: 0 buffer int[64] repeat 0
; !*/

define amdgpu_kernel void @flag(ptr addrspace(1) %out, i32 %x) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %rare = icmp eq i32 %x, 12345
  br i1 %rare, label %set, label %join
set:
  %old = load volatile i32, ptr addrspace(1) %out
  %test = icmp eq i32 %old, 0
  br label %join
join:
  %maybe = phi i1 [ undef, %entry ], [ %test, %set ]
  %frozen = freeze i1 %maybe
  %mine = select i1 %frozen, i32 %id, i32 -1
  br i1 %frozen, label %yes, label %no
yes:
  %a = sub i32 %mine, %id
  store volatile i32 %a, ptr addrspace(1) %place
  ret void
no:
  %b = add i32 %mine, 1
  store i32 %b, ptr addrspace(1) %place
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
