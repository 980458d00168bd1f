; llc leaves %odd in vcc, and reads it after an inner loop that lanes leave at different times.
; The second round clears the bit of the lane that has left.
;
; /*!
; [config]
; name: an i1 that outlives a divergent loop
;
; [test]
; global_size: 2 0 0
; arg_in: 1 buffer uchar[2] 5 0
; arg_out: 0 buffer char[2] -1 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %to = getelementptr i8, ptr addrspace(1) %out, i32 %id
  br label %top

top:
  %fuel = phi i32 [ 7, %entry ], [ 0, %again ], [ 0, %choose ]
  store i8 0, ptr addrspace(1) %to
  %x = load i8, ptr addrspace(1) %from
  %odd = trunc i8 %x to i1
  br i1 %odd, label %choose, label %again

again:
  %more = icmp sgt i32 %fuel, 0
  br i1 %more, label %top, label %choose

choose:
  %way = phi i32 [ 0, %top ], [ -1023, %again ], [ %way, %choose ]
  switch i32 %way, label %done [ i32 1, label %top i32 2, label %choose ]

done:
  %mask = sext i1 %odd to i8
  store i8 %mask, ptr addrspace(1) %to
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
