package dev.lowtide.tests.compiler;

import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Kernels that outgrow the registers, the reach of a branch, or the offsets of an instruction. */
final class LargeKernels {
  static final String SIGNATURE =
      "define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %table) {\n";

  private static final String START =
      """
      entry:
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %mine = getelementptr i32, ptr addrspace(1) %in, i32 %id
        %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
        %seed = load i32, ptr addrspace(1) %mine
      """;

  private static final String END = "}\ndeclare i32 @llvm.amdgcn.workitem.id.x()\n";

  private LargeKernels() {}

  static SequencedMap<String, String> all() {
    SequencedMap<String, String> kernels = new LinkedHashMap<>();
    kernels.put(
        "vectors",
        pressure(
            1200,
            "i32",
            "%v# = load volatile i32, ptr addrspace(1) %p#",
            "ptr addrspace(1) %mine"));
    kernels.put(
        "tuples",
        pressure(
            200,
            "<4 x i32>",
            "%v# = load volatile <4 x i32>, ptr addrspace(1) %p#, align 4",
            "ptr addrspace(1) %mine"));
    kernels.put(
        "scalars",
        pressure(400, "i32", "%v# = load i32, ptr addrspace(4) %p#", "ptr addrspace(4) %table"));
    kernels.put(
        "masks",
        pressure(
            600,
            "i1",
            "%w# = load volatile i32, ptr addrspace(1) %p#\n%v# = icmp slt i32 %w#, %seed",
            "ptr addrspace(1) %mine"));
    kernels.put("far branches", farBranches());
    return kernels;
  }

  /** So many values are made first, and are all used within a divergent if in a divergent loop. */
  private static String pressure(int count, String type, String definition, String base) {
    StringBuilder text = new StringBuilder(SIGNATURE + START);
    for (int index = 0; index < count; index++) {
      text.append(
          ("%p# = getelementptr i32, " + base + ", i32 #\n" + definition + "\n")
              .replace("#", Integer.toString(index)));
    }
    text.append(
        """
          br label %loop
        loop:
          %trip = phi i32 [0, %entry], [%next, %latch]
          %h0 = phi i32 [%seed, %entry], [%h, %latch]
          %odd = trunc i32 %h0 to i1
          br i1 %odd, label %mix, label %latch
        mix:
        """);
    for (int index = 0; index < count; index++) {
      String use =
          switch (type) {
            case "i1" -> "%u# = select i1 %v#, i32 %trip, i32 #";
            case "i32" -> "%u# = xor i32 %v#, %trip";
            default -> "%u# = extractelement <4 x i32> %v#, i32 %trip";
          };
      text.append(
          (use + "\n%m# = mul i32 %h#, 31\n%h" + (index + 1) + " = add i32 %m#, %u#\n")
              .replace("#", Integer.toString(index)));
    }
    return text
        + """
          br label %%latch
        latch:
          %%h = phi i32 [%%h%d, %%mix], [%%id, %%loop]
          %%next = add i32 %%trip, 1
          %%trips = and i32 %%id, 3
          %%again = icmp ult i32 %%trip, %%trips
          br i1 %%again, label %%loop, label %%done
        done:
          store i32 %%h, ptr addrspace(1) %%to
          ret void
        """
            .formatted(count)
        + END;
  }

  /** A divergent loop, under a divergent if, whose body is longer than 128 KiB of SI code. */
  private static String farBranches() {
    int steps = 9000;
    StringBuilder text =
        new StringBuilder(
                SIGNATURE
                    + START
                    + """
          %odd = trunc i32 %id to i1
          br i1 %odd, label %loop, label %done
        loop:
          %trip = phi i32 [0, %entry], [%next, %loop]
        """)
            .append("%h0 = phi i32 [%seed, %entry], [%h" + steps + ", %loop]\n");
    for (int index = 0; index < steps; index++) {
      text.append(
          ("%m# = xor i32 %h#, 1234#\n%h" + (index + 1) + " = add i32 %m#, 567#\n")
              .replace("#", Integer.toString(index)));
    }
    return text
        + """
          %%next = add i32 %%trip, 2
          %%trips = and i32 %%id, 2
          %%again = icmp ult i32 %%trip, %%trips
          br i1 %%again, label %%loop, label %%done
        done:
          %%h = phi i32 [%%seed, %%entry], [%%h%d, %%loop]
          store i32 %%h, ptr addrspace(1) %%to
          ret void
        """
            .formatted(steps)
        + END;
  }
}
