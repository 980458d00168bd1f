; What SI's instruction selection does. `has` and `lacks` are regular expressions for the text.

; A uniform branch is a scalar one.
; has: s_cbranch_scc
; lacks: exec
define amdgpu_kernel void @uniform_if(ptr addrspace(1) %p, i32 %a) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %c = icmp slt i32 %a, 5
  br i1 %c, label %then, label %else
then:
  store i32 7, ptr addrspace(1) %at
  br label %done
else:
  %r = mul i32 %x, %x
  store i32 %r, ptr addrspace(1) %at
  br label %done
done:
  ret void
}

; A divergent one narrows the exec mask, and flips it for the other arm.
; has: s_and_saveexec_b64
; has: s_andn2_b64 exec
; lacks: s_cbranch_scc
define amdgpu_kernel void @divergent_if(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %c = icmp slt i32 %x, 5
  br i1 %c, label %then, label %else
then:
  store i32 7, ptr addrspace(1) %at
  br label %done
else:
  %r = mul i32 %x, %x
  store i32 %r, ptr addrspace(1) %at
  br label %done
done:
  ret void
}

; Lanes leave at different times, so the scalar count goes to a VGPR on every trip.
; has: (?s)s_add_u32.*v_mov_b32_e32 v\d+, s\d+.*s_cbranch_execnz
; has: s_andn?2?_b64 exec, exec
define amdgpu_kernel void @divergent_loop(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %n = and i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %j = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  %r = add i32 %j, %x
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; A sum that leaves a uniform loop is not copied in it.
; lacks: (?s)LBB0_\d+:.*v_mov_b32.*s_cbranch_scc
define amdgpu_kernel void @uniform_loop(ptr addrspace(1) %p, i32 %a) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %n = and i32 %a, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %s = phi i32 [ %x, %entry ], [ %r, %loop ]
  %r = mul i32 %s, %s
  %j = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; has: v_xor_b32_e32 v\d+, -16, v
define amdgpu_kernel void @inline_constant(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %r = xor i32 %x, -16
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; The literal must be the first operand, so the shift is reversed for its amount and the xor commutes.
; has: v_xor_b32_e32 v\d+, 0x3039, v
; has: v_lshrrev_b32_e32 v\d+, 3, v
define amdgpu_kernel void @literal_and_commuting(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %a = xor i32 %x, 12345
  %r = lshr i32 %a, 3
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; The long encoding has no room for a literal.
; has: [sv]_mov_b32\w* [sv]\d+, 0x1234567
; lacks: v_mul_lo_u32.*0x
define amdgpu_kernel void @literal_in_a_register(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %r = mul i32 %x, 19088743
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; A scalar instruction has room for one.
; lacks: 0x1234567, 0x7654321|0x7654321, 0x1234567
; has: s_cselect_b32.*0x
define amdgpu_kernel void @two_literals(ptr addrspace(1) %p, i32 %a) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %c = icmp eq i32 %a, 0
  %r = select i1 %c, i32 19088743, i32 124076833
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; A vector instruction reads one SGPR, and the other is copied.
; has: v_mov_b32_e32 v\d+, s\d+
; has: v_alignbit_b32 v\d+, (s\d+, v\d+|v\d+, s\d+), v
define amdgpu_kernel void @two_scalars(ptr addrspace(1) %p, i32 %a, i32 %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %r = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %x)
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; Modifiers need the long encoding.
; has: v_mul_f32_e64 v\d+, .*-\|v\d+\|
; lacks: v_xor|v_and|v_or
define amdgpu_kernel void @modifiers(ptr addrspace(1) %p, float %a) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %m = call float @llvm.fabs.f32(float %x)
  %n = fneg float %m
  %r = fmul float %n, %a
  store float %r, ptr addrspace(1) %at
  ret void
}

; The hardware reads five bits of an amount.
; lacks: v_and_b32
define amdgpu_kernel void @masked_amount(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %n = and i32 %x, 31
  %r = lshr i32 %x, %n
  store i32 %r, ptr addrspace(1) %at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.fshr.i32(i32, i32, i32)
declare float @llvm.fabs.f32(float)

; A uniform load may use the scalar cache until the kernel has written global memory.
; has: (?s)s_load_dword s\d+, \S+, 0x21\b.*buffer_store_dword.*buffer_load_dword .*offset:136
define amdgpu_kernel void @early_load(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %first.at = getelementptr i32, ptr addrspace(1) %in, i32 33
  %second.at = getelementptr i32, ptr addrspace(1) %in, i32 34
  %first = load i32, ptr addrspace(1) %first.at
  store i32 %first, ptr addrspace(1) %out
  %second = load i32, ptr addrspace(1) %second.at
  %next = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %second, ptr addrspace(1) %next
  ret void
}

; A store later in a loop comes before the load of the next trip. The address advances by an addition.
; has: buffer_load_dword
; lacks: s_lshl_b64
define amdgpu_kernel void @load_in_writing_loop(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  %at = getelementptr i32, ptr addrspace(1) %in, i64 %index
  %x = load i32, ptr addrspace(1) %at
  store i32 %x, ptr addrspace(1) %out
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}
