; y[i] = a * x[i] + y[i] for each i below n. There is no triple, so it suits both targets.
;
; /*!
; [config]
; name: saxpy
;
; [test]
; name: saxpy
; kernel_name: saxpy
; global_size: 1024 0 0
; local_size: 64 0 0
; arg_in: 0 buffer float[1000] repeat 1
; arg_in: 1 buffer float[1000] repeat 1 2 3 4
; arg_in: 2 float 2
; arg_in: 3 int 1000
; arg_out: 0 buffer float[1000] repeat 3 5 7 9
; !*/

define amdgpu_kernel void @saxpy(ptr addrspace(1) %y, ptr addrspace(1) %x, float %a, i32 %n) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %size = call i32 @llvm.r600.read.local.size.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, %size
  %i = add i32 %first, %item
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %body, label %done

body:
  %x.at = getelementptr inbounds float, ptr addrspace(1) %x, i32 %i
  %y.at = getelementptr inbounds float, ptr addrspace(1) %y, i32 %i
  %x.i = load float, ptr addrspace(1) %x.at, align 4
  %y.i = load float, ptr addrspace(1) %y.at, align 4
  %product = fmul float %a, %x.i
  %sum = fadd float %product, %y.i
  store float %sum, ptr addrspace(1) %y.at, align 4
  br label %done

done:
  ret void
}

; Either family of work-item intrinsics works on either target.
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.r600.read.local.size.x()
