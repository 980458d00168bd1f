; The count for an element that is 0 is poison. llc takes its high bits for zeros, but they are ones, and they cover the next element.
;
; /*!
; [config]
; name: a poison element beside a defined one
;
; [test]
; arg_in: 0 buffer ushort[8] 0 256 1 1 0 0 0 0
; arg_out: 0 buffer ushort[8] 0 256 1 1 0 7 15 15
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %all) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %data = getelementptr i64, ptr addrspace(1) %all, i32 %id
  %x = load <4 x i16>, ptr addrspace(1) %data
  %zeros = call <4 x i16> @llvm.ctlz.v4i16(<4 x i16> %x, i1 true)
  %second = getelementptr <4 x i16>, ptr addrspace(1) %data, i32 1
  store <4 x i16> %zeros, ptr addrspace(1) %second
  store volatile i16 0, ptr addrspace(1) %second
  ret void
}

declare <4 x i16> @llvm.ctlz.v4i16(<4 x i16>, i1)
declare i32 @llvm.amdgcn.workitem.id.x()
