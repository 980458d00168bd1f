; llc writes one element of %all by its index, but never sets the others to zero.
;
; /*!
; [config]
; name: an insert into zeros, in a loop
;
; [test]
; arg_in: 1 buffer uint[4] 0 0 0 0
; arg_out: 0 buffer uint[8] 9 9 9 9 0 9 9 0
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %start = load i32, ptr addrspace(1) %in
  br label %round

round:
  %count = phi i32 [ 0, %entry ], [ %next, %round ]
  %x = phi i32 [ %start, %entry ], [ %last, %round ]
  %four = insertelement <4 x i32> splat (i32 9), i32 %x, i32 3
  %eight = shufflevector <4 x i32> %four, <4 x i32> %four, <8 x i32> <i32 4, i32 1, i32 2, i32 1, i32 3, i32 2, i32 2, i32 3>
  store <8 x i32> %eight, ptr addrspace(1) %out, align 16
  %masks = load <4 x i32>, ptr addrspace(1) %in
  %index = and i32 %x, 3
  %all = insertelement <4 x i32> zeroinitializer, i32 %x, i32 %index
  %mixed = xor <4 x i32> %masks, %all
  %last = extractelement <4 x i32> %mixed, i32 3
  %next = add i32 %count, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %round, label %done

done:
  ret void
}
