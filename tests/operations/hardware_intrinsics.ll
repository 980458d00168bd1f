; Intrinsics that name an instruction of SI, on both targets. The values follow the ISA manual's definitions.
;
; /*!
; [config]
;
; [test]
; kernel_name: fmed3
; global_size: 6 0 0
; arg_in: 1 buffer float[6] 1.0 1.0 2.0 2.0 3.0 3.0
; arg_in: 2 buffer float[6] 2.0 3.0 1.0 3.0 1.0 2.0
; arg_in: 3 buffer float[6] 3.0 2.0 3.0 1.0 2.0 1.0
; arg_out: 0 buffer float[6] 2.0 2.0 2.0 2.0 2.0 2.0
;
; [test]
; kernel_name: fract
; global_size: 3 0 0
; arg_in: 1 buffer float[3] 1.25 -1.25 -1e-20
; arg_out: 0 buffer float[3] 0.25 0.75 0.99999994
;
; [test]
; kernel_name: fmul_legacy
; global_size: 3 0 0
; arg_in: 1 buffer float[3] 0.0 nan 2.0
; arg_in: 2 buffer float[3] inf 0.0 3.0
; arg_out: 0 buffer float[3] 0.0 0.0 6.0
;
; [test]
; kernel_name: mulhi_i24
; global_size: 3 0 0
; arg_in: 1 buffer uint[3] 0x7fffff 0x12800000 0xffffffff
; arg_in: 2 buffer uint[3] 0x7fffff 0x7fffff 1
; arg_out: 0 buffer uint[3] 0x3fff 0xffffc000 0xffffffff
;
; [test]
; kernel_name: sffbh
; global_size: 5 0 0
; arg_in: 1 buffer uint[5] 0 0xffffffff 1 0x80000000 0xffffff00
; arg_out: 0 buffer uint[5] 0xffffffff 0xffffffff 31 1 24
;
; [test]
; kernel_name: mbcnt
; global_size: 66 0 0
; arg_in: 1 buffer uint[66] 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff \
;   0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff \
;   0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff \
;   0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff \
;   0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff \
;   0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff \
;   0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff
; arg_out: 0 buffer uint[66] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 \
;   31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 0 1
; !*/

define amdgpu_kernel void @fmed3(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys, ptr addrspace(1) %zs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %i
  %y = load float, ptr addrspace(1) %y.at
  %z.at = getelementptr float, ptr addrspace(1) %zs, i32 %i
  %z = load float, ptr addrspace(1) %z.at
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float %z)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @fract(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.amdgcn.fract.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @fmul_legacy(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %i
  %y = load float, ptr addrspace(1) %y.at
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @mulhi_i24(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %r = call i32 @llvm.amdgcn.mulhi.i24(i32 %x, i32 %y)
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @sffbh(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %r = call i32 @llvm.amdgcn.sffbh.i32(i32 %x)
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @mbcnt(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 %x, i32 0)
  %r = call i32 @llvm.amdgcn.mbcnt.hi(i32 %x, i32 %low)
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}
