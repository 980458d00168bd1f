; Five shorts that are aligned to 2 bytes are read with an instruction that needs 4.
;
; /*!
; [config]
; name: a vector at an odd short
;
; [test]
; arg_in: 0 buffer short[8] repeat 0
; arg_in: 1 buffer short[8] 9 1 2 3 4 5 9 9
; arg_out: 0 buffer short[8] 2 3 4 5 6 0 0 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr i16, ptr addrspace(1) %in, i32 1
  %x = load <5 x i16>, ptr addrspace(1) %second, align 2
  %r = add <5 x i16> %x, <i16 1, i16 1, i16 1, i16 1, i16 1>
  store <5 x i16> %r, ptr addrspace(1) %out
  ret void
}
