; The elementary functions on double, against values from mpmath. The angles include the one that lies nearest a
; multiple of pi / 2.
;
; /*!
; [config]
;
; [test]
; kernel_name: sin
; global_size: 13 0 0
; arg_in: 1 buffer double[13] 0.0 1e-20 0.5 -0.7853982 1.5707963267948966 -3.141592653589793 100.0 1000000.0 \
;   -1e+22 5.319372648326541e+255 1.7976931348623157e+308 inf nan
; arg_out: 0 buffer double[13] 0.0 1e-20 0.479425538604203 -0.7071068070684596 1.0 -1.2246467991473532e-16 \
;   -0.5063656411097588 -0.34999350217129294 0.8522008497671888 1.0 0.004961954789184062 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: cos
; global_size: 13 0 0
; arg_in: 1 buffer double[13] 0.0 1e-20 0.5 -0.7853982 1.5707963267948966 -3.141592653589793 100.0 1000000.0 \
;   -1e+22 5.319372648326541e+255 1.7976931348623157e+308 inf nan
; arg_out: 0 buffer double[13] 1.0 1.0 0.8775825618903728 0.7071067553046345 6.123233995736766e-17 -1.0 \
;   0.8623188722876839 0.9367521275331447 0.523214785395139 -4.687165924254628e-19 -0.9999876894265599 nan nan \
;   tolerance 4 ulp
;
; [test]
; kernel_name: tan
; global_size: 13 0 0
; arg_in: 1 buffer double[13] 0.0 1e-20 0.5 -0.7853982 1.5707963267948966 -3.141592653589793 100.0 1000000.0 \
;   -1e+22 5.319372648326541e+255 1.7976931348623157e+308 inf nan
; arg_out: 0 buffer double[13] 0.0 1e-20 0.5463024898437905 -1.0000000732051062 1.633123935319537e+16 \
;   1.2246467991473532e-16 -0.5872139151569291 -0.373624453987599 1.6287782256068988 -2.133485385753704e+18 \
;   -0.004962015874444895 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: exp
; global_size: 16 0 0
; arg_in: 1 buffer double[16] 0.0 1e-09 0.75 -1.0 10.5 -30.25 308.25 709.7 1023.5 -745.0 -1070.0 \
;   1.7976931348623157e+308 -1.7976931348623157e+308 inf -inf nan
; arg_out: 0 buffer double[16] 1.0 1.000000001 2.117000016612675 0.36787944117144233 36315.502674246636 \
;   7.287724095819692e-14 7.434881426671868e+133 1.6549840276802644e+308 inf 5e-324 0.0 inf 0.0 inf 0.0 nan \
;   tolerance 4 ulp
;
; [test]
; kernel_name: exp2
; global_size: 16 0 0
; arg_in: 1 buffer double[16] 0.0 1e-09 0.75 -1.0 10.5 -30.25 308.25 709.7 1023.5 -745.0 -1070.0 \
;   1.7976931348623157e+308 -1.7976931348623157e+308 inf -inf nan
; arg_out: 0 buffer double[16] 1.0 1.000000000693147 1.681792830507429 0.5 1448.1546878700494 \
;   7.831458144390159e-10 6.201491652028122e+92 4.375099382980883e+213 1.2711610061536464e+308 \
;   5.403227209783267e-225 8e-323 inf 0.0 inf 0.0 nan tolerance 4 ulp
;
; [test]
; kernel_name: exp10
; global_size: 16 0 0
; arg_in: 1 buffer double[16] 0.0 1e-09 0.75 -1.0 10.5 -30.25 308.25 709.7 1023.5 -745.0 -1070.0 \
;   1.7976931348623157e+308 -1.7976931348623157e+308 inf -inf nan
; arg_out: 0 buffer double[16] 1.0 1.000000002302585 5.623413251903491 0.1 31622776601.683792 \
;   5.623413251903491e-31 1.7782794100389228e+308 inf inf 0.0 0.0 inf 0.0 inf 0.0 nan tolerance 4 ulp
;
; [test]
; kernel_name: log
; global_size: 13 0 0
; arg_in: 1 buffer double[13] 0.0 -1.0 1.0 0.9999999403953552 1.0000001192092896 0.7071 1.4143 1000.0 2e-38 \
;   1.7976931348623157e+308 inf nan 5e-324
; arg_out: 0 buffer double[13] -inf nan 0.0 -5.960464655174753e-08 1.1920928244535446e-07 -0.346583180371942 \
;   0.34663470904431704 6.907755278982137 -86.8050863532138 709.782712893384 inf nan -744.4400719213812 tolerance \
;   4 ulp
;
; [test]
; kernel_name: log2
; global_size: 13 0 0
; arg_in: 1 buffer double[13] 0.0 -1.0 1.0 0.9999999403953552 1.0000001192092896 0.7071 1.4143 1000.0 2e-38 \
;   1.7976931348623157e+308 inf nan 5e-324
; arg_out: 0 buffer double[13] -inf nan 0.0 -8.599132799414562e-08 1.7198264061184464e-07 -0.5000138355781258 \
;   0.5000881757382248 9.965784284662087 -125.23326760571977 1024.0 inf nan -1074.0 tolerance 4 ulp
;
; [test]
; kernel_name: log10
; global_size: 13 0 0
; arg_in: 1 buffer double[13] 0.0 -1.0 1.0 0.9999999403953552 1.0000001192092896 0.7071 1.4143 1000.0 2e-38 \
;   1.7976931348623157e+308 inf nan 5e-324
; arg_out: 0 buffer double[13] -inf nan 0.0 -2.588596909321764e-08 5.1771933557663626e-08 -0.15051916275601382 \
;   0.1505415413740861 3.0 -37.69897000433602 308.25471555991675 inf nan -323.3062153431158 tolerance 4 ulp
;
; [test]
; kernel_name: asin
; global_size: 11 0 0
; arg_in: 1 buffer double[11] 0.0 1e-10 0.3 -0.5 0.7071 -0.9 0.9999999403953552 1.0 -1.0 1.5 nan
; arg_out: 0 buffer double[11] 0.0 1e-10 0.3046926540153975 -0.5235987755982989 0.7853885733974476 \
;   -1.1197695149986342 1.5704510598101804 1.5707963267948966 -1.5707963267948966 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: acos
; global_size: 11 0 0
; arg_in: 1 buffer double[11] 0.0 1e-10 0.3 -0.5 0.7071 -0.9 0.9999999403953552 1.0 -1.0 1.5 nan
; arg_out: 0 buffer double[11] 1.5707963267948966 1.5707963266948965 1.2661036727794992 2.0943951023931957 \
;   0.785407753397449 2.6905658417935308 0.0003452669847162036 0.0 3.141592653589793 nan nan tolerance 4 ulp
;
; [test]
; kernel_name: atan
; global_size: 10 0 0
; arg_in: 1 buffer double[10] 0.0 1e-10 0.49 0.5 -1.0 2.0 2.01 1.7976931348623157e+308 -inf nan
; arg_out: 0 buffer double[10] 0.0 1e-10 0.4556156532112245 0.4636476090008061 -0.7853981633974483 \
;   1.1071487177940904 1.1091407470316856 1.5707963267948966 -1.5707963267948966 nan tolerance 4 ulp
;
; [test]
; kernel_name: sinh
; global_size: 11 0 0
; arg_in: 1 buffer double[11] 0.0 1e-10 0.25 -0.999 1.0 -2.5 20.0 710.4 -1000.0 inf nan
; arg_out: 0 buffer double[11] 0.0 1e-10 0.2526123168081683 -1.173658700352452 1.1752011936438014 \
;   -6.0502044810397875 242582597.70489514 1.6663642832806496e+308 -inf inf nan tolerance 4 ulp
;
; [test]
; kernel_name: cosh
; global_size: 11 0 0
; arg_in: 1 buffer double[11] 0.0 1e-10 0.25 -0.999 1.0 -2.5 20.0 710.4 -1000.0 inf nan
; arg_out: 0 buffer double[11] 1.0 1.0 1.0314130998795732 1.5419062049661147 1.5430806348152437 \
;   6.132289479663686 242582597.70489514 1.6663642832806496e+308 inf inf nan tolerance 4 ulp
;
; [test]
; kernel_name: tanh
; global_size: 11 0 0
; arg_in: 1 buffer double[11] 0.0 1e-10 0.25 -0.999 1.0 -2.5 20.0 710.4 -1000.0 inf nan
; arg_out: 0 buffer double[11] 0.0 1e-10 0.24491866240370913 -0.76117386166057 0.7615941559557649 \
;   -0.9866142981514303 1.0 1.0 -1.0 1.0 nan tolerance 4 ulp
;
; [test]
; kernel_name: atan2
; global_size: 9 0 0
; arg_in: 1 buffer double[9] 0.0 0.0 -0.0 1.0 3.0 -1e-20 inf -inf 1.0
; arg_in: 2 buffer double[9] 0.0 -0.0 -1.0 0.0 -4.0 10000000000.0 -inf 2.0 nan
; arg_out: 0 buffer double[9] 0.0 3.141592653589793 -3.141592653589793 1.5707963267948966 2.498091544796509 \
;   -9.999999999999999e-31 2.356194490192345 -1.5707963267948966 nan tolerance 4 ulp
;
; [test]
; kernel_name: pow
; global_size: 11 0 0
; arg_in: 1 buffer double[11] 1.41 0.71 -2.0 -2.0 0.0 inf 0.5 nan 1.0 10.0 2.0
; arg_in: 2 buffer double[11] 2000.0 -2000.0 3.0 0.5 -1.0 -2.0 inf 0.0 nan 1.7976931348623157e+308 nan
; arg_out: 0 buffer double[11] 2.742996861934711e+298 3.043004270566211e+297 -8.0 nan inf 0.0 0.0 1.0 1.0 inf \
;   nan tolerance 4 ulp
;
; [test]
; kernel_name: powi
; global_size: 6 0 0
; arg_in: 1 buffer double[6] -1.0 -1.0 -1.5 3.0 nan -0.0
; arg_in: 2 buffer uint[6] 0x7fffffff 0x80000000 7 0xfffffffc 0 0xffffffff
; arg_out: 0 buffer double[6] -1.0 1.0 -17.0859375 0.012345679012345678 1.0 -inf tolerance 4 ulp
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @sin(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.sin.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @cos(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.cos.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @tan(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.tan.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @exp(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.exp.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @exp2(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.exp2.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @exp10(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.exp10.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @log(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.log.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @log2(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.log2.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @log10(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.log10.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @asin(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.asin.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @acos(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.acos.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @atan(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.atan.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @sinh(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.sinh.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @cosh(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.cosh.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @tanh(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %r = call double @llvm.tanh.f64(double %x)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @atan2(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr double, ptr addrspace(1) %ys, i32 %i
  %y = load double, ptr addrspace(1) %y.at
  %r = call double @llvm.atan2.f64(double %x, double %y)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @pow(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr double, ptr addrspace(1) %ys, i32 %i
  %y = load double, ptr addrspace(1) %y.at
  %r = call double @llvm.pow.f64(double %x, double %y)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @powi(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %r = call double @llvm.powi.f64.i32(double %x, i32 %y)
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}
