; /*!
; [config]
;
; [test]
; name: an ordinary quotient
; kernel_name: scale
; arg_in: 1 float 3
; arg_in: 2 float -5
; arg_out: 0 buffer float[3] 3 -5 0
;
; [test]
; name: a huge one
; kernel_name: scale
; arg_in: 1 float 0x1p96
; arg_in: 2 float 1
; arg_out: 0 buffer float[3] 0x1p96 0x1p64 1
;
; [test]
; name: a denormal one
; kernel_name: scale
; arg_in: 1 float 0x1p-100
; arg_in: 2 float 0x1p30
; arg_out: 0 buffer float[3] 0x1p-36 0x1p30 1
;
; [test]
; name: a tiny numerator
; kernel_name: scale
; arg_in: 1 float 0x1p-104
; arg_in: 2 float 0x1p-20
; arg_out: 0 buffer float[3] 0x1p-40 0x1p44 0
;
; [test]
; name: a denormal reciprocal
; kernel_name: scale
; arg_in: 1 float 0x1p100
; arg_in: 2 float 0x1p127
; arg_out: 0 buffer float[3] 0x1p36 0x1p63 0
;
; [test]
; name: a zero
; kernel_name: scale
; arg_in: 1 float 0
; arg_in: 2 float 1
; arg_out: 0 buffer float[3] nan nan 0
;
; [test]
; name: the last step rounds once
; kernel_name: finish
; # Rounded first, the sum would be a tie between 0 and the least denormal.
; arg_in: 1 double 0x1p-1000
; arg_in: 2 double 0x1p-20
; arg_in: 3 double 0x1p-947
; arg_out: 0 buffer double[2] 0x1p-947 0x1p-1074
;
; [test]
; name: it scales a large quotient up
; kernel_name: finish
; arg_in: 1 double 2
; arg_in: 2 double 3
; arg_in: 3 double 4
; arg_out: 0 buffer double[2] 10 0x1.4p131
;
; [test]
; name: normalized pairs
; kernel_name: levels
; arg_in: 1 float 0.5
; arg_in: 2 float -2
; arg_out: 0 buffer ushort[4] 0x4000 0x8001 0x8000 0
;
; [test]
; name: a NaN is level 0
; kernel_name: levels
; arg_in: 1 float nan
; arg_in: 2 float 1
; arg_out: 0 buffer ushort[4] 0 0x7fff 0 0xffff
;
; [test]
; name: sliding differences skip zeros
; kernel_name: sliding
; arg_in: 1 uchar8 1 2 3 4 5 6 7 8
; arg_in: 2 uchar4 2 0 4 5
; arg_in: 3 ushort4 100 200 300 0xffff
; arg_out: 0 buffer ushort[4] 103 200 303 5
;
; [test]
; name: the logarithm of zero is finite
; kernel_name: logarithm
; arg_in: 1 float 0
; arg_out: 0 buffer float[1] -0x1.fffffep127
;
; [test]
; name: the first bits of 2 / pi
; kernel_name: segment
; arg_in: 1 double 1
; arg_in: 2 int 0
; arg_out: 0 buffer ulong[1] 0x3fe45f306dc9c882
;
; [test]
; name: the next ones
; kernel_name: segment
; arg_in: 1 double 1
; arg_in: 2 int 1
; arg_out: 0 buffer ulong[1] 0x3c94a7f09d5f47d4
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @scale(ptr addrspace(1) %out, float %n, float %d) {
  %above = call { float, i1 } @llvm.amdgcn.div.scale.f32(float %n, float %d, i1 true)
  %below = call { float, i1 } @llvm.amdgcn.div.scale.f32(float %n, float %d, i1 false)
  %numerator = extractvalue { float, i1 } %above, 0
  %denominator = extractvalue { float, i1 } %below, 0
  %changes = extractvalue { float, i1 } %above, 1
  %flag = uitofp i1 %changes to float
  %r0 = insertvalue [3 x float] poison, float %numerator, 0
  %r1 = insertvalue [3 x float] %r0, float %denominator, 1
  %r2 = insertvalue [3 x float] %r1, float %flag, 2
  store [3 x float] %r2, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @finish(ptr addrspace(1) %out, double %x, double %y, double %z) {
  %plain = call double @llvm.amdgcn.div.fmas.f64(double %x, double %y, double %z, i1 false)
  %positive = fcmp ogt double %x, 0.0
  %scaled = call double @llvm.amdgcn.div.fmas.f64(double %x, double %y, double %z, i1 %positive)
  %r0 = insertvalue [2 x double] poison, double %plain, 0
  %r1 = insertvalue [2 x double] %r0, double %scaled, 1
  store [2 x double] %r1, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @levels(ptr addrspace(1) %out, float %x, float %y) {
  %signed = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float %x, float %y)
  %unsigned = call <2 x i16> @llvm.amdgcn.cvt.pknorm.u16(float %x, float %y)
  %r = shufflevector <2 x i16> %signed, <2 x i16> %unsigned, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i16> %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @sliding(ptr addrspace(1) %out, i64 %bytes, i32 %pattern, i64 %sums) {
  %r = call i64 @llvm.amdgcn.mqsad.pk.u16.u8(i64 %bytes, i32 %pattern, i64 %sums)
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @logarithm(ptr addrspace(1) %out, float %x) {
  %r = call float @llvm.amdgcn.log.clamp.f32(float %x)
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @segment(ptr addrspace(1) %out, double %x, i32 %index) {
  %r = call double @llvm.amdgcn.trig.preop.f64(double %x, i32 %index)
  store double %r, ptr addrspace(1) %out
  ret void
}
