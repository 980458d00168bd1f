; A mask of the low n bits becomes a bit-field extract, which takes n modulo 32. So n = 32 gives 0.
;
; /*!
; [config]
; name: keep all 32 bits
;
; [test]
; arg_in: 0 buffer uint[2] 0x12345678 32
; arg_out: 0 buffer uint[2] 0x12345678 32
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %all) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %data = getelementptr i64, ptr addrspace(1) %all, i32 %id
  %second = getelementptr i32, ptr addrspace(1) %data, i32 1
  %x = load volatile i32, ptr addrspace(1) %data
  %kept = load volatile i32, ptr addrspace(1) %second
  %dropped = sub i32 32, %kept
  %up = shl i32 %x, %dropped
  %r = lshr i32 %up, %dropped
  store i32 %r, ptr addrspace(1) %data
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
