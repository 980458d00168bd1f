; Vectors: the elements that users demand, and the ways to move them.

; fires: elements.unchanged
define <2 x i32> @insert_that_nobody_reads(<4 x i32> %x, i32 %y) {
  %a = insertelement <4 x i32> %x, i32 %y, i32 3
  %r = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 2, i32 0>
  ret <2 x i32> %r
}

; fires: elements.bypass
define <4 x i32> @insert_that_one_user_reads(<4 x i32> %x, i32 %y) {
  %a = insertelement <4 x i32> %x, i32 %y, i32 3
  %b = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 2, i32 0, i32 1, i32 1>
  %r = sub <4 x i32> %b, %a
  ret <4 x i32> %r
}

; fires: elements.unchanged
define <2 x i32> @zero_addends(<4 x i32> %x) {
  %a = add <4 x i32> %x, <i32 0, i32 5, i32 0, i32 7>
  %r = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 2, i32 0>
  ret <2 x i32> %r
}

; never: elements.unchanged
define <2 x i32> @one_addend(<4 x i32> %x) {
  %a = add <4 x i32> %x, <i32 0, i32 5, i32 0, i32 7>
  %r = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 2, i32 1>
  ret <2 x i32> %r
}

; fires: elements.known
define <2 x i32> @known_zeros(<4 x i32> %x, <2 x i32> %y) {
  %a = and <4 x i32> %x, <i32 0, i32 5, i32 0, i32 7>
  %b = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 2, i32 0>
  %r = sub <2 x i32> %b, %y
  ret <2 x i32> %r
}

; fires: elements.known
define <4 x i32> @known_undefined(<4 x i32> %x, i32 %y) {
  %a = insertelement <4 x i32> poison, i32 %y, i32 0
  %b = mul <4 x i32> %a, %a
  %c = trunc <4 x i32> %b to <4 x i16>
  %d = bitcast <4 x i16> %c to <2 x i32>
  %e = extractelement <2 x i32> %d, i32 1
  %r = insertelement <4 x i32> %x, i32 %e, i32 2
  ret <4 x i32> %r
}

; fires: elements.shuffle-mask
define <2 x i32> @half_a_shuffle(<4 x i32> %x, <4 x i32> %y) {
  %a = shufflevector <4 x i32> %x, <4 x i32> %y, <4 x i32> <i32 3, i32 5, i32 1, i32 6>
  %b = mul <4 x i32> %a, %y
  %r = shufflevector <4 x i32> %b, <4 x i32> poison, <2 x i32> <i32 2, i32 0>
  ret <2 x i32> %r
}

; fires: elements.build-vector
define <2 x i32> @half_a_vector(<4 x i32> %x, <4 x i32> %y) {
  %a = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %x)
  %b = mul <4 x i32> %a, %y
  %r = shufflevector <4 x i32> %b, <4 x i32> poison, <2 x i32> <i32 2, i32 0>
  ret <2 x i32> %r
}

; fires: elements.extract
define i32 @moved_element(<4 x i32> %x, <4 x i32> %y) {
  %a = shufflevector <4 x i32> %x, <4 x i32> %y, <4 x i32> <i32 3, i32 5, i32 1, i32 6>
  %r = extractelement <4 x i32> %a, i32 3
  ret i32 %r
}

; An index that is not constant may name any element.
; never: elements.unchanged elements.extract
define i32 @unknown_index(<4 x i32> %x, i32 %y, i32 %i) {
  %j = and i32 %i, 3
  %a = insertelement <4 x i32> %x, i32 %y, i32 %j
  %r = extractelement <4 x i32> %a, i32 3
  ret i32 %r
}

; fires: shuffle.run shuffle.scalarize
define <8 x i32> @concatenated(<4 x i32> %x, <4 x i32> %y) {
  %r = shufflevector <4 x i32> %x, <4 x i32> %y, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x i32> %r
}

; fires: shuffle.run subvector.of-part
define <2 x i32> @run_of_concatenated(<4 x i32> %x, <4 x i32> %y) {
  %a = shufflevector <4 x i32> %x, <4 x i32> %y, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %r = shufflevector <8 x i32> %a, <8 x i32> poison, <2 x i32> <i32 5, i32 6>
  ret <2 x i32> %r
}

; never: subvector.of-part
define <2 x i32> @run_across_parts(<4 x i32> %x, <4 x i32> %y) {
  %a = shufflevector <4 x i32> %x, <4 x i32> %y, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %r = shufflevector <8 x i32> %a, <8 x i32> poison, <2 x i32> <i32 3, i32 4>
  ret <2 x i32> %r
}

; fires: subvector.of-part
define <2 x i32> @inserted_run(<4 x i32> %x, <2 x i32> %y) {
  %a = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> %x, <2 x i32> %y, i64 2)
  %r = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %a, i64 2)
  ret <2 x i32> %r
}

; An extension in the register demands only the low elements.
; fires: elements.unchanged
define <4 x i32> @low_elements_extended(<8 x i16> %x, i16 %y) {
  %a = insertelement <8 x i16> %x, i16 %y, i32 4
  %b = shufflevector <8 x i16> %a, <8 x i16> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %r = sext <4 x i16> %b to <4 x i32>
  ret <4 x i32> %r
}

; fires: elements.unchanged
define i32 @bits_of_low_elements(<4 x i16> %x, i16 %y) {
  %a = insertelement <4 x i16> %x, i16 %y, i32 2
  %b = bitcast <4 x i16> %a to i64
  %r = trunc i64 %b to i32
  ret i32 %r
}

; Each element has known bits of its own.
; fires: sext.non-negative
define i64 @known_in_one_element(<4 x i32> %x) {
  %a = lshr <4 x i32> %x, <i32 0, i32 1, i32 0, i32 0>
  %b = extractelement <4 x i32> %a, i32 1
  %r = sext i32 %b to i64
  ret i64 %r
}

; never: sext.non-negative
define i64 @known_in_another_element(<4 x i32> %x) {
  %a = lshr <4 x i32> %x, <i32 0, i32 1, i32 0, i32 0>
  %b = extractelement <4 x i32> %a, i32 2
  %r = sext i32 %b to i64
  ret i64 %r
}

; fires: extend.of-truncate amdgpu.sext-inreg-to-field
define <4 x i32> @vector_sext_inreg(<4 x i32> %x) {
  %a = trunc <4 x i32> %x to <4 x i8>
  %r = sext <4 x i8> %a to <4 x i32>
  ret <4 x i32> %r
}

; fires: amdgpu.build-vector
define <4 x i32> @nearly_a_splat(i32 %x, i32 %y) {
  %a = insertelement <4 x i32> poison, i32 %x, i32 0
  %b = insertelement <4 x i32> %a, i32 %y, i32 1
  %r = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 0, i32 0, i32 1, i32 0>
  ret <4 x i32> %r
}

; fires: load.widen-vector
define float @three_dwords(ptr addrspace(1) %p) {
  %v = load <3 x i32>, ptr addrspace(1) %p, align 16
  %a = call i32 @llvm.vector.reduce.xor.v3i32(<3 x i32> %v)
  %r = sitofp i32 %a to float
  ret float %r
}

; fires: load.widen-vector
define i8 @three_bytes(ptr addrspace(1) %p) {
  %v = load <3 x i8>, ptr addrspace(1) %p, align 4
  %r = call i8 @llvm.vector.reduce.xor.v3i8(<3 x i8> %v)
  ret i8 %r
}

; The fourth dword may lie outside the buffer.
; never: load.widen-vector
define i32 @three_dwords_unaligned(ptr addrspace(1) %p) {
  %v = load <3 x i32>, ptr addrspace(1) %p, align 8
  %r = call i32 @llvm.vector.reduce.xor.v3i32(<3 x i32> %v)
  ret i32 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32>)
declare <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32>, <2 x i32>, i64)
declare <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32>, i64)
declare i32 @llvm.vector.reduce.xor.v3i32(<3 x i32>)
declare i8 @llvm.vector.reduce.xor.v3i8(<3 x i8>)
