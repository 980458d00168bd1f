; Loads and stores of each size in each address space, and the launch's values.

@shared = addrspace(3) global [64 x [16 x i8]] undef, align 16
@table = addrspace(4) constant [8 x i16] [i16 1, i16 -2, i16 3, i16 -4, i16 5, i16 -6, i16 7, i16 -8], align 4

; fires on r600: r600.dword-store r600.kcache
define i32 @store_dwords(ptr addrspace(1) %p, <4 x i32> %x) {
  store <4 x i32> %x, ptr addrspace(1) %p, align 4
  %second = getelementptr i32, ptr addrspace(1) %p, i32 1
  %r = load i32, ptr addrspace(1) %second
  ret i32 %r
}

; fires on si: store.parts
; fires on r600: r600.masked-store
define i32 @store_byte(ptr addrspace(1) %p, i32 %x, i3 %at) {
  %offset = zext i3 %at to i32
  %to = getelementptr i8, ptr addrspace(1) %p, i32 %offset
  %masked = and i32 %x, 511
  %byte = trunc i32 %masked to i8
  store i8 %byte, ptr addrspace(1) %to
  %word = load i32, ptr addrspace(1) %p
  %r = add i32 %word, %masked
  ret i32 %r
}

; fires: load.parts store.parts
; fires on r600: r600.masked-store
define i64 @unaligned(ptr addrspace(1) %p, i64 %x) {
  %to = getelementptr i8, ptr addrspace(1) %p, i32 6
  store i64 %x, ptr addrspace(1) %to, align 2
  %from = getelementptr i8, ptr addrspace(1) %p, i32 3
  %r = load i64, ptr addrspace(1) %from, align 1
  ret i64 %r
}

; fires: load.sign-extending
define i32 @extending(ptr addrspace(1) %p) {
  %byte = load i8, ptr addrspace(1) %p, align 1
  %at = getelementptr i16, ptr addrspace(1) %p, i32 3
  %short = load i16, ptr addrspace(1) %at, align 2
  %a = sext i8 %byte to i32
  %b = sext i16 %short to i32
  %r = xor i32 %a, %b
  ret i32 %r
}

; fires: load.parts
define <4 x i32> @extending_vector(ptr addrspace(1) %p) {
  %bytes = load <4 x i8>, ptr addrspace(1) %p, align 4
  %r = sext <4 x i8> %bytes to <4 x i32>
  ret <4 x i32> %r
}

; The mask stays for its other user.
; fires: store.truncating
define <1 x i32> @store_low_byte(ptr addrspace(1) %p, <1 x i32> %x) {
  %masked = and <1 x i32> %x, <i32 511>
  %byte = trunc <1 x i32> %masked to <1 x i8>
  store <1 x i8> %byte, ptr addrspace(1) %p
  ret <1 x i32> %masked
}

; fires: load.widen
define i32 @widened(i2 %i, ptr addrspace(1) %p) {
  %index = zext i2 %i to i32
  %at = getelementptr i32, ptr addrspace(4) @table, i32 %index
  %short = load i16, ptr addrspace(4) %at, align 4
  store i16 %short, ptr addrspace(1) %p
  %r = zext i16 %short to i32
  ret i32 %r
}

; fires: token-factor.single
define i32 @unread(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %sum = add i32 %x, %y
  %r = and i32 %sum, 0
  ret i32 %r
}

; fires: load.unused store.undefined
define i32 @needless(ptr addrspace(1) %p) {
  %both = load <2 x i8>, ptr addrspace(1) %p, align 1
  %used = load i8, ptr addrspace(1) %p, align 1
  %far = getelementptr i32, ptr addrspace(1) %p, i32 4
  store <2 x i8> poison, ptr addrspace(1) %far, align 1
  store i8 %used, ptr addrspace(1) %p
  %first = extractelement <2 x i8> %both, i32 0
  %r = zext i8 %first to i32
  ret i32 %r
}

; fires on si: pointer-add.zero
define i32 @no_offset(ptr addrspace(1) %p, i64 %i) {
  %zero = sub i64 %i, %i
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %zero
  %r = load i32, ptr addrspace(1) %at
  ret i32 %r
}

; fires on si: pointer-add.constant-outward
define i32 @offsets(ptr addrspace(1) %p, i2 %i) {
  %index = zext i2 %i to i32
  %a = getelementptr i32, ptr addrspace(1) %p, i32 2
  %b = getelementptr i32, ptr addrspace(1) %a, i32 %index
  %r = load i32, ptr addrspace(1) %b
  ret i32 %r
}

; fires: load.merge load.from-wider store.merge
define i32 @neighbours(ptr addrspace(1) %p) {
  %p1 = getelementptr i32, ptr addrspace(1) %p, i32 1
  %p2 = getelementptr i32, ptr addrspace(1) %p, i32 2
  %p3 = getelementptr i32, ptr addrspace(1) %p, i32 3
  %c = load i32, ptr addrspace(1) %p2
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %p1
  %d = load i32, ptr addrspace(1) %p3
  store i32 %d, ptr addrspace(1) %p1
  store i32 %a, ptr addrspace(1) %p2
  %r = sub i32 %b, %c
  ret i32 %r
}

; The store in between may change the second dword.
; never: store.merge
define i32 @separated(ptr addrspace(1) %p, i1 %i) {
  %p1 = getelementptr i32, ptr addrspace(1) %p, i32 1
  %index = zext i1 %i to i32
  %either = getelementptr i32, ptr addrspace(1) %p, i32 %index
  %a = load i32, ptr addrspace(1) %p
  store i32 7, ptr addrspace(1) %either
  %b = load i32, ptr addrspace(1) %p1
  %r = sub i32 %a, %b
  ret i32 %r
}

; Reads of local memory go in pairs on SI.
; fires: multiply.power-of-two
define i32 @local_pairs(<4 x i32> %x) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [16 x i8], ptr addrspace(3) @shared, i32 %lane
  store <4 x i32> %x, ptr addrspace(3) %mine
  %third = getelementptr i32, ptr addrspace(3) %mine, i32 3
  %a = load i32, ptr addrspace(3) %third
  %b = load i32, ptr addrspace(3) %mine
  %r = sub i32 %a, %b
  ret i32 %r
}

; Indexed registers, with a vector and parts of dwords.
; fires on r600: r600.private-load r600.dword-store r600.masked-store
define i16 @private(<4 x i32> %x, i4 %i, i3 %j) {
  %stack = alloca <4 x i32>, addrspace(5)
  store <4 x i32> %x, ptr addrspace(5) %stack
  %a = zext i4 %i to i32
  %to = getelementptr i8, ptr addrspace(5) %stack, i32 %a
  store i8 -86, ptr addrspace(5) %to
  %b = zext i3 %j to i32
  %from = getelementptr i16, ptr addrspace(5) %stack, i32 %b
  %r = load i16, ptr addrspace(5) %from
  ret i16 %r
}

; Too large for registers, and for the offset of an SI instruction.
; fires: load.parts
define i64 @large_private(i64 %x, i10 %i) {
  %stack = alloca [1100 x i64], addrspace(5)
  %a = zext i10 %i to i32
  %to = getelementptr i64, ptr addrspace(5) %stack, i32 %a
  store volatile i64 %x, ptr addrspace(5) %to
  %last = getelementptr i64, ptr addrspace(5) %stack, i32 1099
  store volatile i64 5, ptr addrspace(5) %last
  %y = load volatile i64, ptr addrspace(5) %to
  %z = load volatile i64, ptr addrspace(5) %last
  %r = add i64 %y, %z
  ret i64 %r
}

; fires: load.parts store.parts
define i32 @local(<2 x i64> %x, i4 %i) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [16 x i8], ptr addrspace(3) @shared, i32 %lane
  store <2 x i64> %x, ptr addrspace(3) %mine
  %a = zext i4 %i to i32
  %at = getelementptr i8, ptr addrspace(3) %mine, i32 %a
  %byte = load i8, ptr addrspace(3) %at
  store i16 258, ptr addrspace(3) %mine
  %word = load i32, ptr addrspace(3) %mine
  %wide = sext i8 %byte to i32
  %r = add i32 %word, %wide
  ret i32 %r
}

; fires on si: si.launch-size
; fires on r600: r600.launch-size
define i32 @sizes(i32 %x) {
  %groups = call i32 @llvm.r600.read.ngroups.x()
  %global = call i32 @llvm.r600.read.global.size.x()
  %local = call i32 @llvm.r600.read.local.size.y()
  %a = mul i32 %groups, %x
  %b = xor i32 %a, %global
  %r = add i32 %b, %local
  ret i32 %r
}

; fires on si: si.group-start
define i64 @group_start(i64 %x) {
  %group = call i32 @llvm.r600.read.tgid.x()
  %size = call i32 @llvm.r600.read.local.size.x()
  %a = zext i32 %group to i64
  %b = zext i32 %size to i64
  %start = mul i64 %a, %b
  %r = xor i64 %start, %x
  ret i64 %r
}

; A parameter at a run-time address is fetched.
; fires on r600: r600.kcache
define i32 @implicit(i2 %i) {
  %block = call ptr addrspace(7) @llvm.r600.implicitarg.ptr()
  %a = zext i2 %i to i32
  %at = getelementptr i32, ptr addrspace(7) %block, i32 %a
  %r = load i32, ptr addrspace(7) %at
  ret i32 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare ptr addrspace(7) @llvm.r600.implicitarg.ptr()
declare i32 @llvm.r600.read.global.size.x()
declare i32 @llvm.r600.read.local.size.y()
declare i32 @llvm.r600.read.ngroups.x()
