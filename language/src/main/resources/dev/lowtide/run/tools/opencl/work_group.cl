// Asynchronous copies, prefetches and fences.

// OpenCL copies vectors of three elements as if they had four.
#define COPY_OF_FOUR(T, TO, FROM)                                                             \
  HELPER event_t copy(TO T##4 *to, const FROM T##4 *from, size_t count, size_t stride,        \
                      event_t event) {                                                        \
    return async_work_group_strided_copy(to, from, count, stride, event);                     \
  }
EACH_TYPE(COPY_OF_FOUR, local, global)
EACH_TYPE(COPY_OF_FOUR, global, local)

#define COPY_OF_THREE(T, TO, FROM)                                                            \
  BUILTIN event_t async_work_group_copy(TO T##3 *to, const FROM T##3 *from, size_t count,     \
                                        event_t event) {                                      \
    return copy((TO T##4 *)to, (const FROM T##4 *)from, count, 1, event);                     \
  }                                                                                           \
  BUILTIN event_t async_work_group_strided_copy(TO T##3 *to, const FROM T##3 *from,           \
                                                size_t count, size_t stride, event_t event) { \
    return copy((TO T##4 *)to, (const FROM T##4 *)from, count, stride, event);                \
  }
EACH_TYPE(COPY_OF_THREE, local, global)
EACH_TYPE(COPY_OF_THREE, global, local)

#define PREFETCH_OF_THREE(T, unused) \
  BUILTIN void prefetch(const global T##3 *p, size_t count) {}
EACH_TYPE(PREFETCH_OF_THREE, )

// Each work-item has copied its share by the time that the copy returns, so a barrier waits for
// all copies. clang calls this with a generic pointer, which OpenCL C 1.2 cannot spell.
BUILTIN void wait_for_copies(int count, __attribute__((address_space(0))) event_t *events)
    __asm__("_Z17wait_group_eventsiPU3AS09ocl_event");
BUILTIN void wait_for_copies(int count, __attribute__((address_space(0))) event_t *events) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// On R600 a fence waits until the stores to global memory are acknowledged. llc cannot select the
// fence of IR there, so this is SI's intrinsic, which our compiler takes on both targets and which
// is left out for llc.
#ifdef __R600__
void __lowtide_wait_for_memory(int counts) __asm__("llvm.amdgcn.s.waitcnt");
BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  if (flags & CLK_GLOBAL_MEM_FENCE) __lowtide_wait_for_memory(0);
}
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
#endif
