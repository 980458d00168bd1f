; llc 19 reads the element from the arguments with a scalar load, at the index of the first lane.
;
; /*!
; [config]
; name: each lane picks an element
;
; [test]
; global_size: 2 0 0
; arg_in: 1 buffer uint[2] 0 1
; arg_in: 2 uint2 5 7
; arg_out: 0 buffer uint[2] 5 7
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, <2 x i32> %pair) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %index = load i32, ptr addrspace(1) %from
  %element = extractelement <2 x i32> %pair, i32 %index
  store i32 %element, ptr addrspace(1) %to
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
