; What R600's instruction selection does. `has` and `lacks` are regular expressions for the text.

; The hardware has no less-than, so the operands swap. The argument follows nine sizes and a pointer.
; has: PRED_SETGT_INT .*KC0\[2\]\.Z, (T|PV)
; has: JUMP
; has: ELSE
define amdgpu_kernel void @branch(ptr addrspace(1) %p, i32 %a) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %c = icmp slt i32 %x, %a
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

; has: LOOP_START
; has: ALU_BREAK
define amdgpu_kernel void @loop(ptr addrspace(1) %p) {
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

; Ids come in T0 and T1, and the local size is dword 6.
; has: T0\.X
; has: T1\.Y
; has: KC0\[1\]\.Z
define amdgpu_kernel void @ids_and_sizes(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %g = call i32 @llvm.amdgcn.workgroup.id.y()
  %s = call i32 @llvm.r600.read.local.size.x()
  %r = add i32 %g, %s
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; Narrow arguments are extended from their dword.
; has: BFE_INT.*KC0\[2\]\.Z
; has: (LSHR|BFE_UINT).*KC0\[2\]\.Z
define amdgpu_kernel void @narrow_arguments(ptr addrspace(1) %p, i8 %a, i16 %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %s = sext i8 %a to i32
  %z = zext i16 %b to i32
  %r = add i32 %s, %z
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; A global store takes the address over 4.
; has: LSHR
; has: STORE_RAW
define amdgpu_kernel void @dword_store(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %r = add i32 %x, 1
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; has: VTX_READ_8
; has: MSKOR
; lacks: STORE_RAW
define amdgpu_kernel void @bytes(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr addrspace(1) %p, i32 %id
  %x = load i8, ptr addrspace(1) %at
  %r = add i8 %x, 1
  store i8 %r, ptr addrspace(1) %at
  ret void
}

; has: VTX_READ_16
; has: MSKOR
define amdgpu_kernel void @shorts(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i16, ptr addrspace(1) %p, i32 %id
  %x = load i16, ptr addrspace(1) %at
  %r = add i16 %x, 1
  store i16 %r, ptr addrspace(1) %at
  ret void
}

; Four bytes are one read.
; has: VTX_READ_32
; lacks: VTX_READ_8
define amdgpu_kernel void @four_bytes(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i8>, ptr addrspace(1) %p, i32 %id
  %x = load <4 x i8>, ptr addrspace(1) %at
  %w = sext <4 x i8> %x to <4 x i32>
  %h = ashr <4 x i32> %w, splat (i32 3)
  %r = trunc <4 x i32> %h to <4 x i8>
  store <4 x i8> %r, ptr addrspace(1) %at
  ret void
}

; The stack is a run of registers that AR.x indexes, for vectors and bytes too.
; has: MOVA_INT
; has: T\(\d+ \+ AR\.x\)
; lacks: SCRATCH
define amdgpu_kernel void @private_memory(ptr addrspace(1) %p) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %s = alloca <4 x i32>, align 16, addrspace(5)
  %v = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 %x, i32 2
  store volatile <4 x i32> %v, ptr addrspace(5) %s
  %i = and i32 %x, 15
  %e = getelementptr i8, ptr addrspace(5) %s, i32 %i
  %b = load volatile i8, ptr addrspace(5) %e
  %r = sext i8 %b to i32
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; A difference is a sum with a modifier.
; has: ADD .*-KC0
; lacks: XOR_INT
define amdgpu_kernel void @difference(ptr addrspace(1) %p, float %a) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %r = fsub float %x, %a
  store float %r, ptr addrspace(1) %at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.y()
declare i32 @llvm.r600.read.local.size.x()
