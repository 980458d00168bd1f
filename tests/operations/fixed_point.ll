; Fixed-point products and quotients round down and saturate. The values are from Python's integers.
;
; /*!
; [config]
;
; [test]
; kernel_name: smul_fix_i32
; global_size: 6 0 0
; arg_in: 1 buffer uint[6] 0 1 0xffffffff 100 0x7fffffff 0x80000000
; arg_in: 2 buffer uint[6] 1 3 0x7fffffff 0xfffffff9 0x7fffffff 0x80000000
; arg_out: 0 buffer uint[6] 0 0 0xffff8000 0xffffffff 0xffff0000 0
;
; [test]
; kernel_name: umul_fix_i32
; global_size: 6 0 0
; arg_in: 1 buffer uint[6] 0 1 0xffffffff 100 0x7fffffff 0x80000000
; arg_in: 2 buffer uint[6] 1 3 0x7fffffff 0xfffffff9 0x7fffffff 0x80000000
; arg_out: 0 buffer uint[6] 0 0 0x7ffffffe 99 0x3fffffff 0x40000000
;
; [test]
; kernel_name: smul_fix_sat_i16
; global_size: 9 0 0
; arg_in: 1 buffer ushort[9] 0 1 0xffff 100 0x7fff 0x8000 0x8000 0x8000 0x7fff
; arg_in: 2 buffer ushort[9] 1 3 0x7fff 0xfff9 0x7fff 0x8000 0xffff 2 1
; arg_out: 0 buffer ushort[9] 0 3 0x8001 0xfd44 0x7fff 0x7fff 0x7fff 0x8000 0x7fff
;
; [test]
; kernel_name: smul_fix_sat_i64
; global_size: 9 0 0
; arg_in: 1 buffer ulong[9] 0 1 0xffffffffffffffff 100 0x7fffffffffffffff 0x8000000000000000 0x8000000000000000 \
;   0x8000000000000000 0x7fffffffffffffff
; arg_in: 2 buffer ulong[9] 1 3 0x7fffffffffffffff 0xfffffffffffffff9 0x7fffffffffffffff 0x8000000000000000 \
;   0xffffffffffffffff 2 1
; arg_out: 0 buffer ulong[9] 0 0 0xffffffffffffffff 0xffffffffffffffff 0x7ffffffffffffffe 0x7fffffffffffffff 1 \
;   0xfffffffffffffffe 0
;
; [test]
; kernel_name: umul_fix_sat_i8
; global_size: 9 0 0
; arg_in: 1 buffer uchar[9] 0 1 255 100 127 128 128 128 127
; arg_in: 2 buffer uchar[9] 1 3 127 249 127 128 255 2 1
; arg_out: 0 buffer uchar[9] 0 0 255 255 255 255 255 32 15
;
; [test]
; kernel_name: sdiv_fix_i16
; global_size: 6 0 0
; arg_in: 1 buffer ushort[6] 0 1 0xffff 100 0x7fff 0x8000
; arg_in: 2 buffer ushort[6] 1 3 0x7fff 0xfff9 0x7fff 0x8000
; arg_out: 0 buffer ushort[6] 0 5 0xffff 0xff1b 16 16
;
; [test]
; kernel_name: udiv_fix_i32
; global_size: 6 0 0
; arg_in: 1 buffer uint[6] 0 1 0xffffffff 100 0x7fffffff 0x80000000
; arg_in: 2 buffer uint[6] 1 3 0x7fffffff 0xfffffff9 0x7fffffff 0x80000000
; arg_out: 0 buffer uint[6] 0 85 512 0 256 256
;
; [test]
; kernel_name: sdiv_fix_sat_i64
; global_size: 9 0 0
; arg_in: 1 buffer ulong[9] 0 1 0xffffffffffffffff 100 0x7fffffffffffffff 0x8000000000000000 0x8000000000000000 \
;   0x8000000000000000 0x7fffffffffffffff
; arg_in: 2 buffer ulong[9] 1 3 0x7fffffffffffffff 0xfffffffffffffff9 0x7fffffffffffffff 0x8000000000000000 \
;   0xffffffffffffffff 2 1
; arg_out: 0 buffer ulong[9] 0 0x55555555 0xffffffffffffffff 0xfffffff1b6db6db6 0x100000000 0x100000000 \
;   0x7fffffffffffffff 0x8000000000000000 0x7fffffffffffffff
;
; [test]
; kernel_name: udiv_fix_sat_i8
; global_size: 9 0 0
; arg_in: 1 buffer uchar[9] 0 1 255 100 127 128 128 128 127
; arg_in: 2 buffer uchar[9] 1 3 127 249 127 128 255 2 1
; arg_out: 0 buffer uchar[9] 0 85 255 102 255 255 128 255 255
; !*/

define amdgpu_kernel void @smul_fix_i32(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %r = call i32 @llvm.smul.fix.i32(i32 %x, i32 %y, i32 16)
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @umul_fix_i32(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %r = call i32 @llvm.umul.fix.i32(i32 %x, i32 %y, i32 32)
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @smul_fix_sat_i16(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i16, ptr addrspace(1) %xs, i32 %i
  %x = load i16, ptr addrspace(1) %x.at
  %y.at = getelementptr i16, ptr addrspace(1) %ys, i32 %i
  %y = load i16, ptr addrspace(1) %y.at
  %r = call i16 @llvm.smul.fix.sat.i16(i16 %x, i16 %y, i32 0)
  %r.at = getelementptr i16, ptr addrspace(1) %out, i32 %i
  store i16 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @smul_fix_sat_i64(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i64, ptr addrspace(1) %xs, i32 %i
  %x = load i64, ptr addrspace(1) %x.at
  %y.at = getelementptr i64, ptr addrspace(1) %ys, i32 %i
  %y = load i64, ptr addrspace(1) %y.at
  %r = call i64 @llvm.smul.fix.sat.i64(i64 %x, i64 %y, i32 63)
  %r.at = getelementptr i64, ptr addrspace(1) %out, i32 %i
  store i64 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @umul_fix_sat_i8(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i8, ptr addrspace(1) %xs, i32 %i
  %x = load i8, ptr addrspace(1) %x.at
  %y.at = getelementptr i8, ptr addrspace(1) %ys, i32 %i
  %y = load i8, ptr addrspace(1) %y.at
  %r = call i8 @llvm.umul.fix.sat.i8(i8 %x, i8 %y, i32 3)
  %r.at = getelementptr i8, ptr addrspace(1) %out, i32 %i
  store i8 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @sdiv_fix_i16(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i16, ptr addrspace(1) %xs, i32 %i
  %x = load i16, ptr addrspace(1) %x.at
  %y.at = getelementptr i16, ptr addrspace(1) %ys, i32 %i
  %y = load i16, ptr addrspace(1) %y.at
  %r = call i16 @llvm.sdiv.fix.i16(i16 %x, i16 %y, i32 4)
  %r.at = getelementptr i16, ptr addrspace(1) %out, i32 %i
  store i16 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @udiv_fix_i32(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %r = call i32 @llvm.udiv.fix.i32(i32 %x, i32 %y, i32 8)
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @sdiv_fix_sat_i64(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i64, ptr addrspace(1) %xs, i32 %i
  %x = load i64, ptr addrspace(1) %x.at
  %y.at = getelementptr i64, ptr addrspace(1) %ys, i32 %i
  %y = load i64, ptr addrspace(1) %y.at
  %r = call i64 @llvm.sdiv.fix.sat.i64(i64 %x, i64 %y, i32 32)
  %r.at = getelementptr i64, ptr addrspace(1) %out, i32 %i
  store i64 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @udiv_fix_sat_i8(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i8, ptr addrspace(1) %xs, i32 %i
  %x = load i8, ptr addrspace(1) %x.at
  %y.at = getelementptr i8, ptr addrspace(1) %ys, i32 %i
  %y = load i8, ptr addrspace(1) %y.at
  %r = call i8 @llvm.udiv.fix.sat.i8(i8 %x, i8 %y, i32 8)
  %r.at = getelementptr i8, ptr addrspace(1) %out, i32 %i
  store i8 %r, ptr addrspace(1) %r.at
  ret void
}
