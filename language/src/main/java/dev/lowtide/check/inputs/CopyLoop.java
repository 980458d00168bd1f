package dev.lowtide.check.inputs;

/** A function in IR text that copies so many dwords from one address space to another. */
record CopyLoop(int to, int from, int dwords) {
  private static final String DEFINITION =
      """
      define internal void @lowtide.copy.%2$d.to.%1$d(ptr addrspace(%1$d) %%to, ptr addrspace(%2$d) %%from) alwaysinline {
      entry:
        br label %%loop
      loop:
        %%index = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
        %%source = getelementptr i32, ptr addrspace(%2$d) %%from, i32 %%index
        %%target = getelementptr i32, ptr addrspace(%1$d) %%to, i32 %%index
        %%dword = load i32, ptr addrspace(%2$d) %%source
        store i32 %%dword, ptr addrspace(%1$d) %%target
        %%next = add i32 %%index, 1
        %%more = icmp ult i32 %%next, %3$d
        br i1 %%more, label %%loop, label %%end
      end:
        ret void
      }
      """;

  CopyLoop reversed() {
    return new CopyLoop(from, to, dwords);
  }

  /** This function and its reverse. */
  String definitions() {
    return DEFINITION.formatted(to, from, dwords) + DEFINITION.formatted(from, to, dwords);
  }

  /** Takes the names of two pointers. */
  String call(String target, String source) {
    return "call void @lowtide.copy.%2$d.to.%1$d(ptr addrspace(%1$d) %3$s, ptr addrspace(%2$d) %4$s) "
        .formatted(to, from, target, source);
  }
}
