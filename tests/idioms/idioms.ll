; What LLVM's own tests do to keep a value alive, or to steer the code generator.

define amdgpu_kernel void @sinks(float %x, <4 x i32> %v) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %y = load volatile float, ptr addrspace(1) undef
  %product = fmul float %x, %y
  store volatile float %product, ptr addrspace(1) undef ; a comment with ptr undef
  store volatile i32 %id, ptr addrspace(1) poison
  store volatile <4 x i32> %v, ptr addrspace(1) undef, align 32
  ret void
}

define void @local_sink() {
  store i32 7, ptr addrspace(3) undef
  ret void
}

define i32 @hints(i32 %x) {
  call void asm sideeffect "; use $0", "v,~{memory}"(i32 %x)
  call void @llvm.amdgcn.s.sleep(i32 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.buffer.wbinvl1()
  %same = call i32 asm "", "=v,0"(i32 %x)
  ret i32 %same
}

define amdgpu_kernel void @any_lane(ptr addrspace(1) %out, <4 x i32> %v) {
  %poison = insertelement <4 x i32> %v, i32 5, i32 undef
  store <4 x i32> %poison, ptr addrspace(1) %out
  store i32 1, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @only_local(ptr addrspace(3) %out, ptr addrspace(3) %in) {
  %x = load float, ptr addrspace(3) %in
  %square = fmul float %x, %x
  store float %square, ptr addrspace(3) %out
  ret void
}

define amdgpu_kernel void @from_local(ptr addrspace(1) %out, ptr addrspace(3) %in) {
  %x = load i16, ptr addrspace(3) %in
  store i16 %x, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @on_the_stack(ptr addrspace(5) %slots, float %x) {
  %second = getelementptr float, ptr addrspace(5) %slots, i32 1
  %old = load float, ptr addrspace(5) %second
  %product = fmul float %old, %x
  store float %product, ptr addrspace(5) %slots
  ret void
}

define i32 @padded(i32 %x) {
  %same = call i32 asm sideeffect "v_nop_e64 ; eight bytes\0Av_nop", "=v,0"(i32 %x)
  ret i32 %same
}
