; /*!
; [config]
; global_size: 8 0 0
;
; [test]
; name: only the lanes in an arm take part
; kernel_name: in_an_arm
; arg_in: 1 buffer int[8] 10 12 13 15 16 19 20 -1
; # The first odd value, the mask of the odd ones below 16, the value of lane 5, and the mask of the arm.
; arg_out: 0 buffer int4[8] 0 0 0 0  0 0 0 0  13 0x8c 19 0xac  13 0x8c 19 0xac \
;   0 0 0 0  13 0x8c 19 0xac  0 0 0 0  13 0x8c 19 0xac
;
; [test]
; name: a loop serves each distinct value once
; kernel_name: waterfall
; arg_in: 1 buffer ulong[8] 7 0x100000007 7 9 0x100000007 9 7 1
; arg_out: 0 buffer ulong[8] 0x45 0x12 0x45 0x28 0x12 0x28 0x45 0x80
;
; [test]
; name: each wave of a group has a first lane of its own
; kernel_name: two_waves
; global_size: 66 0 0
; arg_out: 0 buffer int[2] 62 64
;
; [test]
; name: swizzles
; kernel_name: swizzles
; global_size: 6 0 0
; # Each quad reversed, and neighbours swapped. Lanes 6 and 7 are off, and give zero.
; arg_out: 0 buffer int2[6] 103 101  102 100  101 103  100 102  0 105  0 104
;
; [test]
; name: votes
; kernel_name: votes
; arg_in: 1 buffer float[8] 1 2 3 nan 5 -6 7 8
; # The mask of the lanes that are not below 3, and whether any of the quad is negative.
; arg_out: 0 buffer int2[8] 0xdc 0  0xdc 0  0xdc 0  0xdc 0  0xdc 1  0xdc 1  0xdc 1  0xdc 1
;
; [test]
; name: a counter moves by the number of lanes
; kernel_name: counter
; arg_out: 0 buffer int2[8] repeat 40 48
; !*/

target triple = "amdgcn-mesa-mesa3d"

@count = addrspace(3) global i32 poison

define amdgpu_kernel void @in_an_arm(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %from
  %odd = trunc i32 %x to i1
  br i1 %odd, label %arm, label %end
arm:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %small = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 16, i32 40)
  %fifth = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 5)
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %small.low = trunc i64 %small to i32
  %all.low = trunc i64 %all to i32
  %r0 = insertelement <4 x i32> poison, i32 %first, i32 0
  %r1 = insertelement <4 x i32> %r0, i32 %small.low, i32 1
  %r2 = insertelement <4 x i32> %r1, i32 %fifth, i32 2
  %r3 = insertelement <4 x i32> %r2, i32 %all.low, i32 3
  %to = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %r3, ptr addrspace(1) %to
  br label %end
end:
  ret void
}

define amdgpu_kernel void @waterfall(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %x = load i64, ptr addrspace(1) %from
  br label %loop
loop:
  %chosen = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %x)
  %mine = icmp eq i64 %chosen, %x
  %peers = call i64 @llvm.amdgcn.ballot.i64(i1 %mine)
  br i1 %mine, label %end, label %loop
end:
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %peers, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @two_waves(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %late = icmp uge i32 %id, 62
  br i1 %late, label %arm, label %end
arm:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id)
  %wave = lshr i32 %id, 6
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %wave
  %old = atomicrmw umax ptr addrspace(1) %to, i32 %first monotonic
  br label %end
end:
  ret void
}

define amdgpu_kernel void @swizzles(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = add i32 %id, 100
  %reversed = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 u0x801b)
  %swapped = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 u0x041f)
  %r0 = insertelement <2 x i32> poison, i32 %reversed, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %swapped, i32 1
  %to = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @votes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %from
  %large = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float 3.0, i32 11)
  %negative = fcmp olt float %x, 0.0
  %any = call i1 @llvm.amdgcn.wqm.vote(i1 %negative)
  %large.low = trunc i64 %large to i32
  %any.wide = zext i1 %any to i32
  %r0 = insertelement <2 x i32> poison, i32 %large.low, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %any.wide, i32 1
  %to = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @counter(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,64" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store atomic i32 40, ptr addrspace(3) @count monotonic, align 4
  call void @llvm.amdgcn.s.barrier()
  %before = call i32 @llvm.amdgcn.ds.append.p3(ptr addrspace(3) @count, i1 false)
  %after = call i32 @llvm.amdgcn.ds.consume.p3(ptr addrspace(3) @count, i1 false)
  %r0 = insertelement <2 x i32> poison, i32 %before, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %after, i32 1
  %to = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r1, ptr addrspace(1) %to
  ret void
}
