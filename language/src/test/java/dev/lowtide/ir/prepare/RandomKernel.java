package dev.lowtide.ir.prepare;

import java.util.Locale;
import java.util.Random;

/**
 * Writes a kernel with any control flow, irreducible too. Its variables are allocas, so promotion
 * gives it phis everywhere. Each block mixes its number into them, and spends fuel so that it ends.
 */
final class RandomKernel {
  private static final int VARIABLES = 3;

  private final Random random;
  private final int blocks;
  private final boolean hasBarriers;
  private final StringBuilder text = new StringBuilder();

  private RandomKernel(long seed, int blocks, boolean hasBarriers) {
    this.random = new Random(seed);
    this.blocks = blocks;
    this.hasBarriers = hasBarriers;
  }

  static String write(long seed, int blocks, boolean hasBarriers) {
    return new RandomKernel(seed, blocks, hasBarriers).write();
  }

  private String write() {
    line("define amdgpu_kernel void @k(ptr addrspace(1) %%out) {");
    line("%%id = call i32 @llvm.amdgcn.workitem.id.x()");
    line("%%fuel = alloca i32, addrspace(5)");
    line("store i32 %d, ptr addrspace(5) %%fuel", 4 * blocks);
    for (int v = 0; v < VARIABLES; v++) {
      line("%%v%d = alloca i32, addrspace(5)", v);
      line("store i32 %%id, ptr addrspace(5) %%v%d", v);
    }
    line("%%mine = getelementptr i32, ptr addrspace(1) %%out, i32 %%id");
    line("br label %%b0");
    for (int block = 0; block < blocks; block++) {
      block(block);
    }
    line("b%d:", blocks);
    line("%%last = load i32, ptr addrspace(5) %%v0");
    record("end", "%last");
    line("ret void\n}");
    line("declare i32 @llvm.amdgcn.workitem.id.x()\ndeclare void @llvm.amdgcn.s.barrier()");
    return text.toString();
  }

  private void block(int n) {
    line("b%d:", n);
    line("%%a%d = load i32, ptr addrspace(5) %%v%d", n, random.nextInt(VARIABLES));
    line("%%m%1$d = mul i32 %%a%1$d, %2$d", n, random.nextInt() | 1);
    line("%%x%1$d = add i32 %%m%1$d, %2$d", n, random.nextInt());
    if (hasBarriers && random.nextInt(4) == 0) {
      line("call void @llvm.amdgcn.s.barrier()");
    }
    line(
        "store i32 %%%s%d, ptr addrspace(5) %%v%d",
        random.nextInt(4) == 0 ? "a" : "x", n, random.nextInt(VARIABLES));
    if (random.nextBoolean()) {
      record("b" + n, "%x" + n);
    }
    line("%%bits%1$d = lshr i32 %%x%1$d, 29", n);
    switch (random.nextInt(8)) {
      case 0 -> line("br label %%b%d", later(n));
      case 1 -> {
        line("switch i32 %%bits%d, label %%b%d [", n, later(n));
        for (int value = 0; value < 12; value += 1 + random.nextInt(2)) {
          line("i32 %d, label %%b%d", value, later(n));
        }
        line("]");
      }
      case 2, 3, 4 -> {
        line("%%c%1$d = icmp ult i32 %%bits%1$d, 4", n);
        line("br i1 %%c%d, label %%b%d, label %%b%d", n, n + 1, later(n));
      }
      default -> {
        line("%%f%d = load i32, ptr addrspace(5) %%fuel", n);
        line("%%g%1$d = sub i32 %%f%1$d, %%bits%1$d", n);
        line("%%h%1$d = sub i32 %%g%1$d, 1", n);
        line("store i32 %%h%d, ptr addrspace(5) %%fuel", n);
        line("%%fueled%1$d = icmp sgt i32 %%h%1$d, 0", n);
        line("%%wants%1$d = icmp ult i32 %%bits%1$d, 4", n);
        line("%%c%1$d = and i1 %%fueled%1$d, %%wants%1$d", n);
        line(
            "br i1 %%c%d, label %%b%d, label %%b%d",
            n, n - random.nextInt(Math.min(n + 1, 12)), later(n));
      }
    }
  }

  private int later(int block) {
    return Math.min(blocks, block + 1 + random.nextInt(random.nextInt(4) == 0 ? blocks : 3));
  }

  /** Folds a value into the work-item's result, so that order and count of visits both show. */
  private void record(String name, String value) {
    line("%%old.%s = load i32, ptr addrspace(1) %%mine", name);
    line("%%scaled.%1$s = mul i32 %%old.%1$s, 31", name);
    line("%%new.%1$s = add i32 %%scaled.%1$s, %2$s", name, value);
    line("store i32 %%new.%s, ptr addrspace(1) %%mine", name);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
