; The elementary functions on float, against values from mpmath. The angles include the one that lies nearest a
; multiple of pi / 2.
;
; /*!
; [config]
;
; [test]
; kernel_name: sin
; global_size: 13 0 0
; arg_in: 1 buffer float[13] 0.0 1e-20 0.5 -0.7853982 1.5707964 -3.1415927 100.0 1e+06 -1e+22 7.729179e+28 \
;   3.4028235e+38 inf nan
; arg_out: 0 buffer float[13] 0.0 1e-20 0.47942555 -0.70710677 1.0 8.742278e-08 -0.50636566 -0.3499935 0.7340815 \
;   1.0 -0.5218765 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: cos
; global_size: 13 0 0
; arg_in: 1 buffer float[13] 0.0 1e-20 0.5 -0.7853982 1.5707964 -3.1415927 100.0 1e+06 -1e+22 7.729179e+28 \
;   3.4028235e+38 inf nan
; arg_out: 0 buffer float[13] 1.0 1.0 0.87758255 0.70710677 -4.371139e-08 -1.0 0.8623189 0.93675214 0.67906135 \
;   -1.6147698e-09 0.853021 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: tan
; global_size: 13 0 0
; arg_in: 1 buffer float[13] 0.0 1e-20 0.5 -0.7853982 1.5707964 -3.1415927 100.0 1e+06 -1e+22 7.729179e+28 \
;   3.4028235e+38 inf nan
; arg_out: 0 buffer float[13] 0.0 1e-20 0.5463025 -1.0 -2.2877332e+07 -8.742278e-08 -0.58721393 -0.37362444 \
;   1.0810239 -6.192833e+08 -0.6117979 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: exp
; global_size: 15 0 0
; arg_in: 1 buffer float[15] 0.0 1e-09 0.75 -1.0 10.5 -30.25 38.5 88.7 127.5 -37.5 3.4028235e+38 -3.4028235e+38 \
;   inf -inf nan
; arg_out: 0 buffer float[15] 1.0 1.0 2.117 0.36787945 36315.504 7.2877244e-14 5.2521553e+16 3.3259769e+38 inf \
;   5.175555e-17 inf 0.0 inf 0.0 nan tolerance 4 ulp
;
; [test]
; kernel_name: exp2
; global_size: 15 0 0
; arg_in: 1 buffer float[15] 0.0 1e-09 0.75 -1.0 10.5 -30.25 38.5 88.7 127.5 -37.5 3.4028235e+38 -3.4028235e+38 \
;   inf -inf nan
; arg_out: 0 buffer float[15] 1.0 1.0 1.6817929 0.5 1448.1547 7.831458e-10 3.8873606e+11 5.027588e+26 \
;   2.4061597e+38 5.144879e-12 inf 0.0 inf 0.0 nan tolerance 4 ulp
;
; [test]
; kernel_name: exp10
; global_size: 15 0 0
; arg_in: 1 buffer float[15] 0.0 1e-09 0.75 -1.0 10.5 -30.25 38.5 88.7 127.5 -37.5 3.4028235e+38 -3.4028235e+38 \
;   inf -inf nan
; arg_out: 0 buffer float[15] 1.0 1.0 5.623413 0.1 3.1622777e+10 5.623413e-31 3.1622777e+38 inf inf \
;   3.1622777e-38 inf 0.0 inf 0.0 nan tolerance 4 ulp
;
; [test]
; kernel_name: log
; global_size: 12 0 0
; arg_in: 1 buffer float[12] 0.0 -1.0 1.0 0.99999994 1.0000001 0.7071 1.4143 1000.0 2e-38 3.4028235e+38 inf nan
; arg_out: 0 buffer float[12] -inf nan 0.0 -5.9604645e-08 1.1920928e-07 -0.34658322 0.3466347 6.9077554 \
;   -86.805084 88.72284 inf nan tolerance 4 ulp
;
; [test]
; kernel_name: log2
; global_size: 12 0 0
; arg_in: 1 buffer float[12] 0.0 -1.0 1.0 0.99999994 1.0000001 0.7071 1.4143 1000.0 2e-38 3.4028235e+38 inf nan
; arg_out: 0 buffer float[12] -inf nan 0.0 -8.599133e-08 1.7198263e-07 -0.5000139 0.50008816 9.965784 -125.23327 \
;   128.0 inf nan tolerance 4 ulp
;
; [test]
; kernel_name: log10
; global_size: 12 0 0
; arg_in: 1 buffer float[12] 0.0 -1.0 1.0 0.99999994 1.0000001 0.7071 1.4143 1000.0 2e-38 3.4028235e+38 inf nan
; arg_out: 0 buffer float[12] -inf nan 0.0 -2.5885969e-08 5.1771934e-08 -0.15051918 0.15054153 3.0 -37.69897 \
;   38.53184 inf nan tolerance 4 ulp
;
; [test]
; kernel_name: asin
; global_size: 11 0 0
; arg_in: 1 buffer float[11] 0.0 1e-10 0.3 -0.5 0.7071 -0.9 0.99999994 1.0 -1.0 1.5 nan
; arg_out: 0 buffer float[11] 0.0 1e-10 0.30469266 -0.5235988 0.7853885 -1.1197695 1.570451 1.5707964 -1.5707964 \
;   nan nan tolerance 4 ulp
;
; [test]
; kernel_name: acos
; global_size: 11 0 0
; arg_in: 1 buffer float[11] 0.0 1e-10 0.3 -0.5 0.7071 -0.9 0.99999994 1.0 -1.0 1.5 nan
; arg_out: 0 buffer float[11] 1.5707964 1.5707964 1.2661036 2.0943952 0.7854078 2.6905658 0.00034526698 0.0 \
;   3.1415927 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: atan
; global_size: 10 0 0
; arg_in: 1 buffer float[10] 0.0 1e-10 0.49 0.5 -1.0 2.0 2.01 3.4028235e+38 -inf nan
; arg_out: 0 buffer float[10] 0.0 1e-10 0.45561567 0.4636476 -0.7853982 1.1071488 1.1091408 1.5707964 -1.5707964 \
;   nan tolerance 4 ulp
;
; [test]
; kernel_name: sinh
; global_size: 11 0 0
; arg_in: 1 buffer float[11] 0.0 1e-10 0.25 -0.999 1.0 -2.5 20.0 89.4 -1000.0 inf nan
; arg_out: 0 buffer float[11] 0.0 1e-10 0.25261232 -1.1736587 1.1752012 -6.0502043 2.425826e+08 3.3488627e+38 \
;   -inf inf nan tolerance 4 ulp
;
; [test]
; kernel_name: cosh
; global_size: 11 0 0
; arg_in: 1 buffer float[11] 0.0 1e-10 0.25 -0.999 1.0 -2.5 20.0 89.4 -1000.0 inf nan
; arg_out: 0 buffer float[11] 1.0 1.0 1.0314131 1.5419062 1.5430807 6.1322894 2.425826e+08 3.3488627e+38 inf inf \
;   nan tolerance 4 ulp
;
; [test]
; kernel_name: tanh
; global_size: 11 0 0
; arg_in: 1 buffer float[11] 0.0 1e-10 0.25 -0.999 1.0 -2.5 20.0 89.4 -1000.0 inf nan
; arg_out: 0 buffer float[11] 0.0 1e-10 0.24491866 -0.76117384 0.7615942 -0.9866143 1.0 1.0 -1.0 1.0 nan \
;   tolerance 4 ulp
;
; [test]
; kernel_name: atan2
; global_size: 9 0 0
; arg_in: 1 buffer float[9] 0.0 0.0 -0.0 1.0 3.0 -1e-20 inf -inf 1.0
; arg_in: 2 buffer float[9] 0.0 -0.0 -1.0 0.0 -4.0 1e+10 -inf 2.0 nan
; arg_out: 0 buffer float[9] 0.0 3.1415927 -3.1415927 1.5707964 2.4980915 -1e-30 2.3561945 -1.5707964 nan \
;   tolerance 4 ulp
;
; [test]
; kernel_name: pow
; global_size: 11 0 0
; arg_in: 1 buffer float[11] 1.41 0.71 -2.0 -2.0 0.0 inf 0.5 nan 1.0 10.0 2.0
; arg_in: 2 buffer float[11] 250.0 -250.0 3.0 0.5 -1.0 -2.0 inf 0.0 nan 3.4028235e+38 nan
; arg_out: 0 buffer float[11] 2.0173237e+37 1.5325551e+37 -8.0 nan inf 0.0 0.0 1.0 1.0 inf nan tolerance 4 ulp
;
; [test]
; kernel_name: powi
; global_size: 6 0 0
; arg_in: 1 buffer float[6] -1.0 -1.0 -1.5 3.0 nan -0.0
; arg_in: 2 buffer uint[6] 0x7fffffff 0x80000000 7 0xfffffffc 0 0xffffffff
; arg_out: 0 buffer float[6] -1.0 1.0 -17.085938 0.012345679 1.0 -inf tolerance 4 ulp
; !*/

define amdgpu_kernel void @sin(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.sin.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @cos(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.cos.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @tan(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.tan.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @exp(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.exp.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @exp2(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.exp2.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @exp10(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.exp10.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @log(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.log.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @log2(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.log2.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @log10(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.log10.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @asin(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.asin.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @acos(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.acos.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @atan(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.atan.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @sinh(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.sinh.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @cosh(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.cosh.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @tanh(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call float @llvm.tanh.f32(float %x)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @atan2(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %i
  %y = load float, ptr addrspace(1) %y.at
  %r = call float @llvm.atan2.f32(float %x, float %y)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @pow(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %i
  %y = load float, ptr addrspace(1) %y.at
  %r = call float @llvm.pow.f32(float %x, float %y)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @powi(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %r = call float @llvm.powi.f32.i32(float %x, i32 %y)
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}
