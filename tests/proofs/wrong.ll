; Each kernel is named after the rule of tests/wrong-rules that is wrong for it.

define amdgpu_kernel void @sign-bits-are-small(ptr addrspace(1) %out, i16 %x, i16 %y) {
  %a = sext i16 %x to i32
  %b = sext i16 %y to i32
  %r = udiv i32 %a, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @narrow-sdiv(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %a = sext i32 %x to i64
  %b = sext i32 %y to i64
  %r = sdiv i64 %a, %b
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @sdiv-to-shift(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %r = sdiv i32 %x, 8
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @srem-to-mask(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %r = srem i32 %x, 8
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @rotate(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %n = xor i32 %x, %y
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %y, i32 %n)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @multiply-25(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %a = and i32 %x, 33554431
  %r = mul i32 %a, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @shift-twice(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %a = shl i32 %x, %y
  %r = shl i32 %a, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @promote-cttz(ptr addrspace(1) %out, i8 %x, i8 %y) {
  %r = call i8 @llvm.cttz.i8(i8 %x, i1 false)
  store i8 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @compare-by-sign(ptr addrspace(1) %out, i64 %x, i64 %y) {
  %c = icmp slt i64 %x, %y
  %r = zext i1 %c to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @split-compare(ptr addrspace(1) %out, i64 %x, i64 %y) {
  %c = icmp sgt i64 %x, %y
  %r = zext i1 %c to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i8 @llvm.cttz.i8(i8, i1)

define amdgpu_kernel void @divide-24(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %dividend = and i32 %x, 16777215
  %divisor = and i32 %y, 16777215
  %r = udiv i32 %dividend, %divisor
  store i32 %r, ptr addrspace(1) %out
  ret void
}
