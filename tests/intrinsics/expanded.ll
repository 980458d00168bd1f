; What llc has no code for on these chips, or none that the emulator runs.
;
; /*!
; [config]
;
; [test]
; name: sliding differences
; kernel_name: sliding
; arg_in: 1 uchar8 1 2 3 4 5 6 7 8
; arg_in: 2 uchar4 2 0 4 5
; arg_out: 0 buffer ushort[4] 5 3 7 11
;
; [test]
; name: where flat pointers point
; kernel_name: spaces
; arg_out: 0 buffer uchar[4] 1 0 1 0
;
; [test]
; name: an environment brings its rounding mode back
; kernel_name: environment
; arg_out: 0 buffer int[1] 2
; !*/

target triple = "amdgcn-mesa-mesa3d"

@shared = addrspace(3) global i32 poison

define amdgpu_kernel void @sliding(ptr addrspace(1) %out, i64 %bytes, i32 %pattern) {
  %r = call i64 @llvm.amdgcn.qsad.pk.u16.u8(i64 %bytes, i32 %pattern, i64 0)
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @spaces(ptr addrspace(1) %out) {
  %slot = alloca i32, addrspace(5)
  %private = addrspacecast ptr addrspace(5) %slot to ptr
  %local = addrspacecast ptr addrspace(3) @shared to ptr
  %global = addrspacecast ptr addrspace(1) %out to ptr
  %a = call i1 @llvm.amdgcn.is.shared(ptr %local)
  %b = call i1 @llvm.amdgcn.is.shared(ptr %private)
  %c = call i1 @llvm.amdgcn.is.private(ptr %private)
  %d = call i1 @llvm.amdgcn.is.private(ptr %global)
  %r0 = insertelement <4 x i1> poison, i1 %a, i32 0
  %r1 = insertelement <4 x i1> %r0, i1 %b, i32 1
  %r2 = insertelement <4 x i1> %r1, i1 %c, i32 2
  %r3 = insertelement <4 x i1> %r2, i1 %d, i32 3
  %bytes = zext <4 x i1> %r3 to <4 x i8>
  store <4 x i8> %bytes, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @environment(ptr addrspace(1) %out) strictfp {
  call void @llvm.set.rounding(i32 2) strictfp
  %saved = call i64 @llvm.get.fpenv.i64() strictfp
  call void @llvm.set.rounding(i32 0) strictfp
  call void @llvm.set.fpenv.i64(i64 %saved) strictfp
  %mode = call i32 @llvm.get.rounding() strictfp
  store i32 %mode, ptr addrspace(1) %out
  ret void
}
