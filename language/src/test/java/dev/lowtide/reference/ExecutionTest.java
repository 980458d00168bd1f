package dev.lowtide.reference;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExecutionTest {
  private static int[] parse(String words) {
    return Arrays.stream(words.split(" +"))
        .mapToInt(word -> Long.decode(word).intValue())
        .toArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          store <4 x i4> <i4 1, i4 2, i4 3, i4 4>, @@                                                     | 0x4321
          store i96 -2, @@; %v = load i96, @@; %w = lshr i96 %v, 36; store i96 %w, @@                     | -1 0x0fffffff 0
          store {i8, i64} {i8 1, i64 2}, @@                                                               | 1 0 2 0
          %v = bitcast <3 x i16> <i16 1, i16 2, i16 3> to <2 x i24>; %w = zext <2 x i24> %v to <2 x i32>; store <2 x i32> %w, @@ | 0x20001 0x300
          %i = add i32 %id, 2; %v = insertelement <3 x i32> zeroinitializer, i32 7, i32 %i; store <3 x i32> %v, @@ | 0 0 7
          store i32 5, @@; %a = atomicrmw uinc_wrap @@, i32 5 monotonic; %b = atomicrmw udec_wrap @@, i32 9 monotonic | 9
          store i32 5, @@; %a = cmpxchg @@, i32 4, i32 1 seq_cst seq_cst; %b = cmpxchg @@, i32 5, i32 2 seq_cst seq_cst | 2
          %a = atomicrmw fadd @@, <2 x half> <half 1.0, half 2.0> monotonic                               | 0x40003c00
          call void @llvm.memset.p1.i32(@@, i8 1, i32 3, i1 false); %p = getelementptr i8, @@, i32 2; call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %p, @@, i32 5, i1 false) | 0x01010101 1
          call void @llvm.masked.store.v2i32.p1(<2 x i32> <i32 1, i32 2>, @@, i32 4, <2 x i1> <i1 0, i1 1>) | 0 2
          call void @llvm.masked.compressstore.v3i32(<3 x i32> <i32 1, i32 2, i32 3>, @@, <3 x i1> <i1 1, i1 0, i1 1>) | 1 3 0
          %a = ptrtoint @@ to i64; %b = xor i64 %a, 4; %p = inttoptr i64 %b to ptr; store i32 1, ptr %p   | 0 1
          %p = addrspacecast ptr null to ptr addrspace(3); %a = ptrtoint ptr addrspace(3) %p to i32; store i32 %a, @@ | -1
          %h = call half @llvm.fptrunc.round.f16.f32(float 65536.0, metadata !"round.towardzero"); store half %h, @@ | 0x7bff
          %h = call half @llvm.fptrunc.round.f16.f32(float 0x3FF0000020000000, metadata !"round.upward"); store half %h, @@ | 0x3c01
          %q = call i8 @llvm.sdiv.fix.i8(i8 -3, i8 4, i32 1); store i8 %q, @@                             | 0xfe
          %f = call i32 @llvm.amdgcn.sbfe.i32(i32 240, i32 36, i32 4); store i32 %f, @@                   | -1
          %m = call i32 @llvm.amdgcn.mul.i24.i32(i32 16777215, i32 3); store i32 %m, @@                   | -3
          """)
  void computes(String body, String expected) {
    assertArrayEquals(parse(expected), Snippet.of(body).run(parse(expected).length));
  }

  @ParameterizedTest
  @EnumSource(Gpu.class)
  void followsPointersInTablesAndCopiesByValArguments(Gpu gpu) {
    String definitions =
        """
        @numbers = addrspace(4) constant [2 x i32] [i32 10, i32 20]
        @second = addrspace(4) constant { i8, ptr addrspace(4) }
            { i8 0, ptr addrspace(4) getelementptr (i32, ptr addrspace(4) @numbers, i32 1) }
        define i32 @spoil(ptr addrspace(5) byval(i32) %copy) {
          %old = load i32, ptr addrspace(5) %copy
          store i32 99, ptr addrspace(5) %copy
          ret i32 %old
        }
        """;
    String body =
        """
        %entry = load { i8, ptr addrspace(4) }, ptr addrspace(4) @second
        %p = extractvalue { i8, ptr addrspace(4) } %entry, 1
        %twenty = load i32, ptr addrspace(4) %p
        %slot = alloca i32, addrspace(5)
        store i32 %twenty, ptr addrspace(5) %slot
        %a = call i32 @spoil(ptr addrspace(5) byval(i32) %slot)
        %b = call i32 @spoil(ptr addrspace(5) byval(i32) %slot)
        %sum = add i32 %a, %b
        store i32 %sum, @@
        """;
    assertArrayEquals(new int[] {40}, Snippet.of(body, definitions, gpu, 1, 1).run(1));
  }

  @Test
  void phisSwapAllAtOnce() {
    String body =
        """
        br label %loop
        loop:
        %a = phi i32 [1, %0], [%b, %loop]
        %b = phi i32 [2, %0], [%a, %loop]
        %again = phi i1 [true, %0], [false, %loop]
        br i1 %again, label %loop, label %end
        end:
        %tens = mul i32 %a, 10
        %both = add i32 %tens, %b
        store i32 %both, @@
        """;
    assertArrayEquals(new int[] {21}, Snippet.of(body).run(1));
  }

  @Test
  void aBarrierInACallOrdersLocalMemory() {
    String body =
        """
        %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %id
        store i32 %id, ptr addrspace(3) %mine
        call void @wait()
        %other = sub i32 3, %id
        %theirs = getelementptr i32, ptr addrspace(3) @shared, i32 %other
        %value = load i32, ptr addrspace(3) %theirs
        %at = getelementptr i32, @@, i32 %id
        store i32 %value, ptr addrspace(1) %at
        """;
    String definitions =
        "@shared = addrspace(3) global [4 x i32] undef\ndefine void @wait() { call void @llvm.r600.group.barrier()\nret void }";
    assertArrayEquals(new int[] {3, 2, 1, 0}, Snippet.of(body, definitions, Gpu.SI, 1, 4).run(4));
  }

  @Test
  void denormalsFollowTheTargetAndTheFunction() {
    String body = "%x = fadd float 0xB6A0000000000000, 0xB6A0000000000000; store float %x, @@";
    String flush = "attributes #0 = { \"denormal-fp-math-f32\"=\"preserve-sign\" }";
    assertEquals(0x80000002, Snippet.of(body).run(1)[0]);
    assertEquals(0x80000000, Snippet.of(body, flush, Gpu.SI, 1, 1).run(1)[0]);
    assertEquals(0x80000000, Snippet.of(body, "", Gpu.R600, 1, 1).run(1)[0]);
  }

  @Test
  void whatIsUnsupportedConcernsOnlyTheKernelThatReachesIt() {
    String unused = "define void @f() { call void @llvm.amdgcn.s.sethalt(i32 1)\nret void }";
    assertArrayEquals(new int[] {1}, Snippet.of("store i32 1, @@", unused, Gpu.SI, 1, 1).run(1));
    InputException error =
        assertThrows(
            InputException.class, () -> Snippet.of("call void @f()", unused, Gpu.SI, 1, 1));
    assertEquals(
        "k.ll:6:20: error: unsupported: the intrinsic llvm.amdgcn.s.sethalt", error.getMessage());
  }

  @Test
  void recursionIsAnError() {
    Snippet endless =
        Snippet.of("call void @f()", "define void @f() { call void @f()\nret void }", Gpu.SI, 1, 1);
    assertTrue(
        assertThrows(InputException.class, () -> endless.run(0))
            .getMessage()
            .contains("recursive"));
  }

  @Test
  void anInterruptEndsTheRun() {
    Snippet endless = Snippet.of("br label %l; l: br label %l; end:", "", Gpu.SI, 4, 1);
    Thread.currentThread().interrupt();
    assertThrows(java.util.concurrent.CancellationException.class, () -> endless.run(0));
    assertTrue(Thread.interrupted());
  }
}
