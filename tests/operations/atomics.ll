; Atomic updates that the hardware lacks. All work-items contend for the same word, and the updates commute.
;
; /*!
; [config]
;
; [test]
; kernel_name: fadd
; global_size: 128 0 0
; local_size: 64 0 0
; arg_in: 0 buffer float[2] 0.5 0.0
; arg_out: 0 buffer float[2] 4032.5 63.0
;
; [test]
; kernel_name: bytes
; global_size: 99 0 0
; arg_in: 0 buffer uchar[4] 250 0 7 42
; arg_out: 0 buffer uchar[4] 42 81 121 42
;
; [test]
; kernel_name: nand_and_saturation
; global_size: 5 0 0
; arg_in: 0 buffer uint[3] 0xf0f0 12 12
; arg_out: 0 buffer uint[3] 0xffff0f0f 0 2
;
; [test]
; kernel_name: one_wins
; global_size: 64 0 0
; arg_out: 0 buffer uint[2] 1 0x90007
;
; [test]
; kernel_name: private
; global_size: 3 0 0
; arg_in: 1 buffer uint[3] 0 3 6
; arg_in: 2 buffer uint[3] 5 5 5
; arg_out: 0 buffer uint[3] 5 302 605
; !*/

@shared = addrspace(3) global [2 x i16] undef, align 4

define amdgpu_kernel void @fadd(ptr addrspace(1) %out) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x = uitofp i32 %i to float
  %sum = atomicrmw fadd ptr addrspace(1) %out, float %x monotonic
  %second = getelementptr float, ptr addrspace(1) %out, i32 1
  %greatest = atomicrmw fmax ptr addrspace(1) %second, float %x monotonic
  ret void
}

define amdgpu_kernel void @bytes(ptr addrspace(1) %out) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %which = urem i32 %i, 3
  %at = getelementptr i8, ptr addrspace(1) %out, i32 %which
  %x = trunc i32 %i to i8
  %old = atomicrmw add ptr addrspace(1) %at, i8 %x monotonic
  ret void
}

define amdgpu_kernel void @nand_and_saturation(ptr addrspace(1) %out) {
  %flipped = atomicrmw nand ptr addrspace(1) %out, i32 -1 monotonic
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  %saturated = atomicrmw usub_sat ptr addrspace(1) %second, i32 5 monotonic
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  %kept = atomicrmw usub_cond ptr addrspace(1) %third, i32 5 monotonic
  ret void
}

define amdgpu_kernel void @one_wins(ptr addrspace(1) %out) {
  store atomic i32 327687, ptr addrspace(3) @shared monotonic, align 4
  call void @llvm.amdgcn.s.barrier()
  %high = getelementptr i16, ptr addrspace(3) @shared, i32 1
  %pair = cmpxchg ptr addrspace(3) %high, i16 5, i16 9 seq_cst seq_cst
  %won = extractvalue { i16, i1 } %pair, 1
  %count = zext i1 %won to i32
  %before = atomicrmw add ptr addrspace(1) %out, i32 %count monotonic
  call void @llvm.amdgcn.s.barrier()
  %word = load i32, ptr addrspace(3) @shared
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  %last = atomicrmw umax ptr addrspace(1) %second, i32 %word monotonic
  ret void
}

define amdgpu_kernel void @private(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %slot = alloca i32, addrspace(5)
  store i32 %x, ptr addrspace(5) %slot
  %old = atomicrmw udec_wrap ptr addrspace(5) %slot, i32 %y monotonic
  %new = load i32, ptr addrspace(5) %slot
  %hundreds = mul i32 %old, 100
  %r = add i32 %hundreds, %new
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}
