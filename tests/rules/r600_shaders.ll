declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

; fires on r600: r600.export-constants r600.export-undefined
define float @zero_and_one(float %x) {
  %v = insertelement <4 x float> <float 1.0, float poison, float 0.0, float undef>, float %x, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 0)
  ret float %x
}

; The swizzle's zero is positive, and its one is the float.
; never on r600: r600.export-constants
define float @almost_zero_and_one(float %x) {
  %v = insertelement <4 x float> <float -0.0, float poison, float -1.0, float 0x36A0000000000000>, float %x, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 0)
  ret float %x
}

; fires on r600: r600.export-duplicates r600.export-constants
define float @duplicates(<2 x float> %x) {
  %v = shufflevector <2 x float> %x, <2 x float> zeroinitializer, <4 x i32> <i32 1, i32 2, i32 0, i32 1>
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 60, i32 1)
  ret float 0.0
}

; fires on r600: r600.kcache
; never on r600: r600.constant-fetch
define i32 @cached(i32 %x) {
  %dword = load i32, ptr addrspace(9) getelementptr (i32, ptr addrspace(9) null, i32 130)
  %byte = load i8, ptr addrspace(10) getelementptr (i8, ptr addrspace(10) null, i32 7)
  %other = load i32, ptr addrspace(23) null
  %wide = sext i8 %byte to i32
  %product = mul i32 %dword, %wide
  %mixed = xor i32 %product, %other
  %sum = add i32 %mixed, %x
  ret i32 %sum
}

; fires on r600: r600.constant-fetch
define <4 x i32> @fetched_vector(i8 %index) {
  %wide = zext i8 %index to i32
  %place = getelementptr <4 x i32>, ptr addrspace(9) null, i32 %wide
  %v = load <4 x i32>, ptr addrspace(9) %place
  ret <4 x i32> %v
}

; fires on r600: r600.constant-fetch
define i64 @fetched_across_constants(i8 %index) {
  %wide = zext i8 %index to i32
  %place = getelementptr i32, ptr addrspace(10) null, i32 %wide
  %pair = load i64, ptr addrspace(10) %place, align 4
  %short.place = getelementptr i16, ptr addrspace(10) null, i32 %wide
  %short = load i16, ptr addrspace(10) %short.place
  %extended = sext i16 %short to i64
  %sum = add i64 %pair, %extended
  ret i64 %sum
}
