; llc takes the float -0, whose bits are those of the least i32, for the inline constant 0.
;
; /*!
; [config]
; name: a conversion that saturates downwards
;
; [test]
; arg_in: 1 buffer float[1] -1e20
; arg_out: 0 buffer uint[1] 0x80000000
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  %whole = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  store i32 %whole, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.fptosi.sat.i32.f32(float)
