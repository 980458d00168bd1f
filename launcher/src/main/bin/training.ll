; The start script runs this to learn which classes a usual kernel needs, and those that generate code for a hot one.
;
; /*!
; [config]
; [test]
; global_size: 128 0 0
; local_size: 64 0 0
; arg_in: 0 buffer int[64] repeat 3 10 7
; arg_out: 1 buffer float[128] repeat 0 tolerance 1e9
; !*/

@shared = internal addrspace(3) global [64 x i32] undef, align 4

define amdgpu_kernel void @training(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %wide = zext i32 %id to i64
  %source = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %wide
  %value = load i32, ptr addrspace(1) %source, align 4
  %mine = getelementptr [64 x i32], ptr addrspace(3) @shared, i32 0, i32 %id
  store i32 %value, ptr addrspace(3) %mine, align 4
  call void @llvm.amdgcn.s.barrier()
  %other = xor i32 %id, 1
  %theirs = getelementptr [64 x i32], ptr addrspace(3) @shared, i32 0, i32 %other
  %divisor = load i32, ptr addrspace(3) %theirs, align 4
  %odd = icmp ugt i32 %value, 4
  br i1 %odd, label %loop, label %done

loop:
  %rest = phi i32 [ 1000, %entry ], [ %quotient, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %next, %loop ]
  %quotient = udiv i32 %rest, %divisor
  %real = sitofp i32 %quotient to float
  %half = fmul float %real, 5.000000e-01
  %next = fadd float %sum, %half
  %more = icmp ne i32 %quotient, 0
  br i1 %more, label %loop, label %done

done:
  %result = phi float [ 1.0, %entry ], [ %next, %loop ]
  %first = shl i32 %group, 6
  %index = add i32 %first, %id
  %target = getelementptr float, ptr addrspace(1) %out, i32 %index
  store float %result, ptr addrspace(1) %target, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare void @llvm.amdgcn.s.barrier()
