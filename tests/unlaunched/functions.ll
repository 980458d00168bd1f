; Functions in the style of LLVM's code generator tests, with no launch.

define amdgpu_kernel void @udiv_of_extended(ptr addrspace(1) %out, i16 %x, i16 %y) {
  %n = sext i16 %x to i32
  %d = sext i16 %y to i32
  %q = udiv i32 %n, %d
  store i32 %q, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @gather(ptr addrspace(1) %out, ptr addrspace(1) %table, ptr addrspace(1) %indices, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %indices, i32 %id
  %first = load i32, ptr addrspace(1) %place
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <2 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %index = add i32 %first, %i
  %entry.place = getelementptr <2 x float>, ptr addrspace(1) %table, i32 %index
  %term = load <2 x float>, ptr addrspace(1) %entry.place
  %more = fadd <2 x float> %sum, %term
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done

done:
  %result = getelementptr <2 x float>, ptr addrspace(1) %out, i32 %id
  store <2 x float> %more, ptr addrspace(1) %result
  ret void
}

define amdgpu_kernel void @far_offset(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %far = getelementptr i32, ptr addrspace(1) %in, i32 40000
  %x = load i32, ptr addrspace(1) %far
  store i32 %x, ptr addrspace(1) %out
  ret void
}

define i64 @plain_remainder(i64 %x, i8 signext %y) {
  %wide = sext i8 %y to i64
  %r = srem i64 %x, %wide
  ret i64 %r
}

define void @plain_pointers(ptr addrspace(1) %out, ptr addrspace(5) %slot, <3 x i16> %v) {
  %old = load <3 x i16>, ptr addrspace(5) %slot
  %new = mul <3 x i16> %old, %v
  store <3 x i16> %new, ptr addrspace(5) %slot
  store <3 x i16> %old, ptr addrspace(1) %out
  ret void
}

define i32 @plain_local(ptr addrspace(3) %counter, ptr addrspace(3) %steps) {
  %second = getelementptr i16, ptr addrspace(3) %steps, i32 1
  %step = load i16, ptr addrspace(3) %second
  %wide = sext i16 %step to i32
  %old = atomicrmw add ptr addrspace(3) %counter, i32 %wide seq_cst
  ret i32 %old
}

; The instruction flushes denormals, though the function keeps them.
define float @rough_root(float %x) {
  %r = call float @llvm.amdgcn.rsq.f32(float %x)
  ret float %r
}

declare float @llvm.amdgcn.rsq.f32(float)
declare i32 @llvm.amdgcn.workitem.id.x()
