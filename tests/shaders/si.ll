; /*!
; [config]
; name: SI shaders
;
; [test]
; name: unused inputs take no registers
; kernel_name: pixel
; global_size: 2 0 0
; arg_in: 0 buffer float[1] 0.25
; arg_in: 3 buffer float2[2] 1 2  3 4
; arg_in: 11 buffer float[2] 1.0009 70000
; arg_in: 18 float -2.5
; arg_in: mrt0 buffer float4[2] repeat 9
; arg_out: mrt0 buffer float4[2] 0.25 2 1.0009 9  0.25 4 70000 9
; # Toward zero: 1.0009 is nearer to the next half, and 70000 to infinity.
; arg_out: mrt1 buffer ushort4[2] 0xc100 0x3c00 0x3400 0x3c00  0xc100 0x7bff 0x3400 0x3c00
;
; [test]
; name: an interpolation mode is enabled for a shader that uses none
; kernel_name: position_only
; global_size: 2 0 0
; arg_in: 8 buffer float[2] 1.5 2.5
; arg_out: return buffer float[2] 1.5 2.5
;
; [test]
; name: the position's W needs a mode with perspective
; kernel_name: linear_and_w
; arg_in: 4 float2 1 2
; arg_in: 11 float 10
; arg_out: return buffer float[1] 12
;
; [test]
; name: inputs that keep their registers
; kernel_name: initial_inputs
; arg_in: 2 float2 3 4
; arg_out: return buffer float2[1] 3 4
;
; [test]
; name: vertices from a buffer
; kernel_name: vertex
; global_size: 66 0 0
; arg_in: 0 int 1
; arg_in: 1 buffer float2[4] 0 0  1 2  3 4  5 6
; arg_in: 2 buffer int[66] repeat 2 0
; arg_out: pos0 buffer float4[66] repeat 5 6 0 1  1 2 0 1
; arg_out: param31 buffer int4[66] repeat 3 1 0 0  1 1 0 0
;
; [test]
; name: integers return in SGPRs and floats in VGPRs
; kernel_name: members
; global_size: 2 0 0
; arg_in: 0 long 0x100000002
; arg_in: 1 char2 -1 5
; arg_in: 2 buffer half[2] 1.5 -2
; arg_in: 3 buffer short[2] -3 4
; arg_out: return buffer uint[8] 3 1 0x3fc00000 0xc0400000  3 1 0xc0000000 0x40800000
;
; [test]
; name: scratch memory in a graphics stage
; kernel_name: scratch
; global_size: 70 0 0
; arg_in: 0 int 7
; arg_in: 1 buffer int[70] repeat 7 99
; arg_out: return buffer float[70] repeat 2 1
;
; [test]
; name: scratch and local memory in a compute shader
; kernel_name: compute
; arg_in: 0 int 42
; arg_in: 1 float 6
; arg_out: return buffer float[1] 6
;
; [test]
; name: denormals are kept, and lanes count themselves
; kernel_name: lanes
; global_size: 3 0 0
; arg_in: 0 float 0x1p-140
; arg_out: mrtz buffer uint4[3] 0 1024 0 0  1 1024 0 0  2 1024 0 0
;
; [test]
; name: a shader returns after a call
; kernel_name: caller
; arg_in: 0 float 3
; arg_out: return buffer float[1] 10
; !*/

@shared = addrspace(3) global float poison

declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
declare void @llvm.amdgcn.exp.compr.v2f16(i32, i32, <2 x half>, <2 x half>, i1, i1)
declare <2 x half> @llvm.amdgcn.cvt.pkrtz(float, float)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)

define amdgpu_ps void @pixel(ptr addrspace(4) inreg %constants, i32 inreg %primitive,
    <2 x i32> %sample, <2 x float> %center, <2 x i32> %centroid, <3 x i32> %pull,
    <2 x i32> %linear.sample, <2 x i32> %linear.center, <2 x i32> %linear.centroid, float %stipple,
    float %x, float %y, float %z, float %w, i32 %face, i32 %ancillary, i32 %coverage, i32 %fixed, float %extra) {
  %red = load float, ptr addrspace(4) %constants
  %j = extractelement <2 x float> %center, i32 1
  call void @llvm.amdgcn.exp.f32(i32 0, i32 7, float %red, float %j, float %y, float poison, i1 false, i1 false)
  %low = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %extra, float %y)
  %high = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %red, float 1.0)
  call void @llvm.amdgcn.exp.compr.v2f16(i32 1, i32 15, <2 x half> %low, <2 x half> %high, i1 true, i1 true)
  ret void
}

define amdgpu_ps float @position_only(<2 x i32> %0, <2 x i32> %1, <2 x i32> %2, <3 x i32> %3,
    <2 x i32> %4, <2 x i32> %5, <2 x i32> %6, float %7, float %x) {
  ret float %x
}

define amdgpu_ps float @linear_and_w(<2 x i32> %0, <2 x i32> %1, <2 x i32> %2, <3 x i32> %3,
    <2 x float> %linear, <2 x i32> %4, <2 x i32> %5, float %6, float %x, float %y, float %z, float %w) {
  %j = extractelement <2 x float> %linear, i32 1
  %sum = fadd float %j, %w
  ret float %sum
}

define amdgpu_ps <2 x float> @initial_inputs(<2 x float> %sample, <2 x float> %center, <2 x float> %centroid) "InitialPSInputAddr"="3" {
  ret <2 x float> %centroid
}

define amdgpu_vs void @vertex(i32 inreg %first, ptr addrspace(4) inreg %vertices, i32 %id) {
  %index = add i32 %first, %id
  %place = getelementptr <2 x float>, ptr addrspace(4) %vertices, i32 %index
  %xy = load <2 x float>, ptr addrspace(4) %place
  %x = extractelement <2 x float> %xy, i32 0
  %y = extractelement <2 x float> %xy, i32 1
  call void @llvm.amdgcn.exp.i32(i32 63, i32 3, i32 %index, i32 %first, i32 5, i32 5, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %x, float %y, float 0.0, float 1.0, i1 true, i1 false)
  ret void
}

define amdgpu_gs { i64, float, float } @members(i64 inreg %wide, <2 x i8> inreg %bytes, half %half, i16 signext %short) {
  %byte = extractelement <2 x i8> %bytes, i32 0
  %step = sext i8 %byte to i64
  %next = sub i64 %wide, %step
  %first = fpext half %half to float
  %second = sitofp i16 %short to float
  %with.next = insertvalue { i64, float, float } poison, i64 %next, 0
  %with.first = insertvalue { i64, float, float } %with.next, float %first, 1
  %all = insertvalue { i64, float, float } %with.first, float %second, 2
  ret { i64, float, float } %all
}

define amdgpu_vs float @scratch(i32 inreg %marked, i32 %own) {
  %array = alloca [100 x float], addrspace(5)
  %mine = getelementptr float, ptr addrspace(5) %array, i32 %own
  store volatile float 1.0, ptr addrspace(5) %mine
  %mark = getelementptr float, ptr addrspace(5) %array, i32 %marked
  store volatile float 2.0, ptr addrspace(5) %mark
  %value = load volatile float, ptr addrspace(5) %mine
  ret float %value
}

define amdgpu_cs float @compute(i32 inreg %index, float %value) {
  %array = alloca [100 x float], addrspace(5)
  %place = getelementptr float, ptr addrspace(5) %array, i32 %index
  store volatile float %value, ptr addrspace(5) %place
  %private = load volatile float, ptr addrspace(5) %place
  store volatile float %private, ptr addrspace(3) @shared
  %local = load volatile float, ptr addrspace(3) @shared
  ret float %local
}

define amdgpu_ps void @lanes(float %small) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %twice = fadd float %small, %small
  %bits = bitcast float %twice to i32
  call void @llvm.amdgcn.exp.i32(i32 8, i32 3, i32 %lane, i32 %bits, i32 poison, i32 poison, i1 true, i1 true)
  ret void
}

define internal float @square(float %x) noinline {
  %square = fmul float %x, %x
  ret float %square
}

define amdgpu_vs float @caller(float %x) {
  %square = call float @square(float %x)
  %sum = fadd float %square, 1.0
  ret float %sum
}
