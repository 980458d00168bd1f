package dev.lowtide.tests.polyglot;

import dev.lowtide.tests.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;

/** The sources and contexts that the tests of embedding share. */
final class Kernels {
  static final Source ALL =
      source(
          "all.ll",
          """
      define amdgpu_kernel void @add(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
        %i = call i32 @llvm.amdgcn.workitem.id.x()
        %from = getelementptr i32, ptr addrspace(1) %in, i32 %i
        %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
        %x = load i32, ptr addrspace(1) %from
        %sum = add i32 %x, %n
        store i32 %sum, ptr addrspace(1) %to
        ret void
      }

      define amdgpu_kernel void @endless(ptr addrspace(1) %out) {
        br label %loop
      loop:
        store volatile i32 7, ptr addrspace(1) %out
        br label %loop
      }

      define amdgpu_kernel void @alias(ptr addrspace(1) %a, ptr addrspace(1) %b) {
        store i32 5, ptr addrspace(1) %a
        %seen = load i32, ptr addrspace(1) %b
        %same = icmp eq ptr addrspace(1) %a, %b
        %result = select i1 %same, i32 %seen, i32 -1
        %second = getelementptr i32, ptr addrspace(1) %b, i32 1
        store i32 %result, ptr addrspace(1) %second
        ret void
      }

      define amdgpu_kernel void @values(ptr addrspace(1) %out, i8 %c, i64 %l, <2 x float> %v,
          ptr addrspace(4) byref({ i32, i32 }) %s, ptr addrspace(3) %local, ptr addrspace(1) %none) {
        %wide = zext i8 %c to i64
        store volatile i64 %wide, ptr addrspace(3) %local
        %back = load volatile i64, ptr addrspace(3) %local
        store i64 %back, ptr addrspace(1) %out
        %out1 = getelementptr i64, ptr addrspace(1) %out, i32 1
        store i64 %l, ptr addrspace(1) %out1
        %out2 = getelementptr i64, ptr addrspace(1) %out, i32 2
        store <2 x float> %v, ptr addrspace(1) %out2
        %fields = load i64, ptr addrspace(4) %s, align 4
        %out3 = getelementptr i64, ptr addrspace(1) %out, i32 3
        store i64 %fields, ptr addrspace(1) %out3
        %null = icmp eq ptr addrspace(1) %none, null
        %flag = zext i1 %null to i64
        %out4 = getelementptr i64, ptr addrspace(1) %out, i32 4
        store i64 %flag, ptr addrspace(1) %out4
        ret void
      }

      define amdgpu_kernel void @rows(ptr addrspace(1) %out) {
        %x = call i32 @llvm.amdgcn.workitem.id.x()
        %y = call i32 @llvm.amdgcn.workgroup.id.y()
        %first = mul i32 %y, 2
        %i = add i32 %first, %x
        %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
        store i32 %y, ptr addrspace(1) %to
        ret void
      }

      declare i32 @llvm.amdgcn.workitem.id.x()
      declare i32 @llvm.amdgcn.workgroup.id.y()
      """);

  private Kernels() {}

  static Source source(String name, String text) {
    return Source.newBuilder("lowtide", text, name).buildLiteral();
  }

  static Source saxpy() {
    try {
      return Source.newBuilder("lowtide", Project.file("examples/saxpy.ll").toFile()).build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Context.Builder context(String... languages) {
    return Context.newBuilder(languages)
        .allowAllAccess(true)
        .option("engine.WarnInterpreterOnly", "false");
  }
}
