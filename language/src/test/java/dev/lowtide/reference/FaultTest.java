package dev.lowtide.reference;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
  private static final String SHARED =
      "@shared = addrspace(3) global [4 x i32] undef\n@table = addrspace(4) constant i32 1";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OUT_OF_BOUNDS       | %p = getelementptr i32, @@, i32 16; store i32 0, ptr addrspace(1) %p | a write of 4 bytes at offset 64 of the buffer of argument 0 (%out), which has 64 bytes
          OUT_OF_BOUNDS       | %p = getelementptr i8, ptr addrspace(3) @shared, i32 -1; %v = load i8, ptr addrspace(3) %p | at offset -1 of the local variable @shared
          OUT_OF_BOUNDS       | %a = alloca i16, addrspace(5); store i32 0, ptr addrspace(5) %a, align 2 | of the private variable %a, which has 2 bytes
          OUT_OF_BOUNDS       | store i8 0, ptr addrspace(1) null | through a null pointer
          OUT_OF_BOUNDS       | br label %l; l: %a = alloca [4096 x i8], addrspace(5); br label %l; end: | bytes of private memory
          UNDEFINED_BEHAVIOUR | %q = udiv i32 1, %id | work-item (0, 0, 0): division by zero
          UNDEFINED_BEHAVIOUR | %q = srem i8 -128, -1 | smallest integer by -1
          UNDEFINED_BEHAVIOUR | %q = udiv i8 1, undef | the divisor depends on undef
          UNDEFINED_BEHAVIOUR | %x = add nsw i8 127, 1; %c = icmp eq i8 %x, 0; br i1 %c, label %e, label %e; e: | a branch depends on poison, made at k.ll:3:1
          UNDEFINED_BEHAVIOUR | %x = shl i32 1, 32; %p = getelementptr i8, @@, i32 %x; %v = load i8, ptr addrspace(1) %p | the address depends on poison
          UNDEFINED_BEHAVIOUR | %p = getelementptr i8, @@, i32 2; %v = load i32, ptr addrspace(1) %p | is not aligned to 4 bytes
          UNDEFINED_BEHAVIOUR | store i32 0, ptr addrspace(4) @table | which is constant
          UNDEFINED_BEHAVIOUR | %p = getelementptr i8, @@, i32 1; call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) %p, @@, i32 2, i1 false) | overlap
          UNDEFINED_BEHAVIOUR | call void @llvm.assume(i1 false) | llvm.assume is false
          UNDEFINED_BEHAVIOUR | unreachable; end: | is reached
          UNDEFINED_BEHAVIOUR | %v = load i32, ptr addrspace(3) @shared; %w = add i32 %v, 1; store i32 %w, @@ | depends on uninitialized memory, read at k.ll:3:1
          UNDEFINED_BEHAVIOUR | %a = alloca float, addrspace(5); %v = load float, ptr addrspace(5) %a; %w = fadd float %v, 1.0; store float %w, @@ | depends on uninitialized memory
          TRAP                | call void @llvm.trap() | k.ll:3:1: kernel k, work-item (0, 0, 0): trap
          STEP_LIMIT          | br label %l; l: br label %l; end: | step limit of 1000000
          DATA_RACE           | store i32 %id, @@ | work-item (1, 0, 0): data race: this write of the buffer of argument 0 (%out) at offset 0 is not ordered with the write by work-item (0, 0, 0)
          DATA_RACE           | %v = load i32, @@; %c = icmp eq i32 %id, 3; br i1 %c, label %w, label %e; w: store i32 1, @@; br label %e; e: | is not ordered with the read by work-item (2, 0, 0)
          DATA_RACE           | %o = atomicrmw add @@, i32 1 monotonic; %v = load i32, @@ | data race
          DATA_RACE           | %p = getelementptr i8, ptr addrspace(3) @shared, i32 %id; store i16 1, ptr addrspace(3) %p, align 1 | the local variable @shared at offset 1
          DIVERGENT_BARRIER   | %c = icmp eq i32 %id, 2; br i1 %c, label %e, label %b; b: call void @llvm.amdgcn.s.barrier(); br label %e; e: | work-item (2, 0, 0) ends without reaching this barrier
          DIVERGENT_BARRIER   | %c = icmp eq i32 %id, 2; br i1 %c, label %a, label %b; a: call void @llvm.amdgcn.s.barrier(); ret void; b: call void @llvm.amdgcn.s.barrier() | waits at another barrier
          """)
  void faults(KernelFault.Kind kind, String body, String message) {
    for (Gpu gpu : Gpu.values()) {
      KernelFault fault = Snippet.of(body, SHARED, gpu, 1, 4).fault();
      assertEquals(kind, fault.kind());
      assertTrue(fault.getMessage().contains(message), fault.getMessage());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | store i32 1, @@
          8 | %o = atomicrmw add @@, i32 1 monotonic
          0 | %x = add nsw i8 127, 1; %v = load i32, ptr addrspace(3) @shared
          0 | %v = load i32, ptr addrspace(3) @shared; %w = and i32 %v, 0; store i32 %w, @@
          7 | %a = alloca i32, addrspace(5); store i8 7, ptr addrspace(5) %a; %v = load i32, ptr addrspace(5) %a; %b = trunc i32 %v to i8; %q = udiv i8 49, %b; store i8 %q, @@
          2 | %x = select i1 true, i32 2, i32 poison; %f = freeze i1 poison; br i1 %f, label %e, label %e; e: store i32 %x, @@
          0 | %x = and i32 undef, 3; %c = icmp ult i32 %x, 4; br i1 %c, label %e, label %e; e:
          """)
  void raisesNoFalseAlarm(int expected, String body) {
    assertEquals(expected, Snippet.of(body, SHARED, Gpu.SI, 2, 4).run(1)[0]);
  }

  @Test
  void anEndlessLoopWithABarrierStopsEarly() {
    String body = "br label %l; l: call void @llvm.amdgcn.s.barrier(); br label %l; end:";
    assertTrue(
        Snippet.of(body, "", Gpu.SI, 1, 256).fault().getMessage().contains("waited at barriers"));
  }

  @Test
  void aBarrierDoesNotOrderWorkGroups() {
    String body =
        "%v = load i32, @@; call void @llvm.amdgcn.s.barrier(); %w = add i32 %v, 1; store i32 %w, @@";
    assertEquals(1, Snippet.of(body).run(1)[0]);
    assertEquals(KernelFault.Kind.DATA_RACE, Snippet.of(body, "", Gpu.SI, 2, 1).fault().kind());
  }

  @Test
  void aLockOrdersWhatItGuards() {
    String body =
        """
        br label %spin
        spin: %held = atomicrmw xchg @@, i32 1 acquire
        %wait = icmp ne i32 %held, 0
        br i1 %wait, label %spin, label %inside
        inside: %p = getelementptr i32, @@, i32 1
        %old = load i32, ptr addrspace(1) %p
        %new = add i32 %old, 1
        store i32 %new, ptr addrspace(1) %p
        store atomic i32 0, @@ release, align 4
        """;
    assertArrayEquals(new int[] {0, 4}, Snippet.of(body, "", Gpu.SI, 1, 4).run(2));
  }

  @Test
  void theLowestFailingWorkGroupIsReported() {
    String body =
        "%g = call i32 @llvm.amdgcn.workgroup.id.x(); %p = getelementptr i32, @@, i32 %g; store i32 0, ptr addrspace(1) %p";
    assertTrue(
        Snippet.of(body, "", Gpu.SI, 1000, 1)
            .fault()
            .getMessage()
            .contains("work-item (16, 0, 0)"));
  }

  @Test
  void aLenientRunReadsZeroAndWarns() {
    Snippet snippet =
        Snippet.of(
            "%p = getelementptr i32, @@, i32 99; store i32 5, ptr addrspace(1) %p; %v = load i32, ptr addrspace(1) %p; store i32 %v, @@");
    List<Argument> arguments = Snippet.words(7);
    RunStatistics statistics =
        snippet.interpreter().run(snippet.grid(), arguments, new RunOptions(1, 100, true));
    assertEquals(2, statistics.warnings().size());
    assertEquals(0, ((Argument.Buffer) arguments.getFirst()).bytes()[0]);
  }
}
