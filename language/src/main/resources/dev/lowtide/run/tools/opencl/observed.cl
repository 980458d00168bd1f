// Read ahead of a program whose faults are looked for. It leaves barriers and asynchronous copies
// to the reference interpreter (GroupCalls), since their code no longer shows flags or events.

void __lowtide_observed_barrier(cl_mem_fence_flags flags);
void __lowtide_observed_wait(int count, event_t *events);

// The stride applies to the side that is in global memory.
__attribute__((overloadable)) event_t __lowtide_observed_copy(
    local void *to, const global void *from, uint size, size_t count, size_t stride, event_t event);
__attribute__((overloadable)) event_t __lowtide_observed_copy(
    global void *to, const local void *from, uint size, size_t count, size_t stride, event_t event);

#define barrier(...) __lowtide_observed_barrier(__VA_ARGS__)
#define wait_group_events(...) __lowtide_observed_wait(__VA_ARGS__)
#define async_work_group_copy(to, from, count, event) \
  __lowtide_observed_copy(to, from, sizeof *(to), count, 1, event)
#define async_work_group_strided_copy(to, from, count, stride, event) \
  __lowtide_observed_copy(to, from, sizeof *(to), count, stride, event)
