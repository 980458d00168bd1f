// Kernels that are at fault, and sound ones that look much like them. KernelFaultsTest runs each on
// two groups of eight work-items, with two buffers of 64 zeros. A kernel without a "fault:" comment
// is sound. Otherwise the report must start with that line and have those words, and it must also
// name a line that is marked "and".

#define KERNEL(name) kernel void name(global int *a, global int *b)
#define ME ((int)get_local_id(0))
#define ID ((int)get_global_id(0))
#define GROUP ((int)get_group_id(0))
#define LOCAL CLK_LOCAL_MEM_FENCE
#define GLOBAL CLK_GLOBAL_MEM_FENCE

typedef struct { int bins[3]; int total; } Histogram;
typedef struct { char tag; int value; } Padded;
typedef struct { int count; int items[1]; } OpenEnded;

// Uninitialized variables

KERNEL(set_on_one_path) {
  int x;
  if (ME > 0) x = 5;
  a[ID] = x; // fault: the private variable x.
}

KERNEL(set_in_an_earlier_round) {
  for (int i = 0; i < 2; i++) { int x1 = 0; }
  for (int i = 0; i < 2; i++) {
    float x1;
    if (i == 0) x1 = 1;
    a[ID] = sqrt(x1 * 2); // fault: the private variable x1.
  }
}

KERNEL(unset_condition) {
  bool done;
  if (done) a[ID] = 1; // fault: a branch depends on uninitialized memory
}

KERNEL(unset_index) {
  int order[2];
  order[0] = 1;
  a[ID] = b[order[1]]; // fault: the private variable order.
}

KERNEL(unset_member_is_computed_with) {
  local int seed;
  Padded p = {1, seed + 1}; // and
  ((global Padded *)a)[ID] = p; // fault: the local variable seed.
}

static Padded half_set(int tag) {
  Padded p;
  p.tag = tag;
  return p;
}

KERNEL(padding_and_unset_members_are_copied) {
  Padded p = {1, ID};
  ((global Padded *)a)[ID] = p;
  ((global Padded *)b)[ID] = half_set(ID);
}

KERNEL(vector_set_lane_by_lane) {
  int3 v;
  v.x = 1;
  v.yz = (int2)(2, ID);
  ((global int3 *)a)[ID] = v;
}

// Barriers

KERNEL(local_memory_behind_a_global_fence) {
  local int slots[8];
  slots[ME] = ME; // and
  barrier(GLOBAL);
  a[ID] = slots[7 - ME]; // fault: this read of the local variable slots
}

static void meet(cl_mem_fence_flags flags) { barrier(flags); }

KERNEL(each_memory_behind_its_fence) {
  local int slots[8];
  slots[ME] = b[ID] = ME;
  meet(GLOBAL);
  a[ID] = b[ID ^ 7];
  meet(LOCAL);
  a[ID] += slots[7 - ME];
}

KERNEL(a_memory_fence_is_no_barrier) {
  b[ID] = 1; // and
  mem_fence(GLOBAL);
  if (ME > 0) a[ID] = b[ID - 1]; // fault: data race
}

KERNEL(flags_differ) {
  barrier(ME == 3 ? LOCAL : GLOBAL); // fault: other flags
}

KERNEL(no_barrier_orders_groups) {
  b[ID] = 1; // and
  barrier(LOCAL | GLOBAL);
  if (GROUP == 1) a[ID] = b[ME]; // fault: in another work-group
}

// Atomics

KERNEL(plain_write_before_own_atomic) {
  if (ID == 0) *b = 7; // and
  barrier(GLOBAL);
  atomic_inc(b); // fault: this atomic write of the buffer of argument 1 (b)
}

KERNEL(tickets_do_not_order_groups) {
  b[ID + 1] = atomic_inc(b);
  if (ME == 0) *a = GROUP + 1; // fault: in another work-group
}

KERNEL(ordered_only_by_luck) {
  a[ID] = 1; // fault: data race
  b[ID + 1] = atomic_inc(b);
  if (ID > 0) b[ID + 32] = a[ID - 1]; // and
}

KERNEL(unused_atomics_are_no_lock) {
  atomic_inc(b);
  *a += 1; // fault: data race
  atomic_dec(b);
}

KERNEL(lock) {
  if (atomic_cmpxchg(b, 0, 1) == 0) {
    *a += ID;
    atomic_xchg(b, 0);
  }
}

KERNEL(last_group_sums) {
  local bool last;
  b[ID + 1] = ID;
  barrier(GLOBAL);
  if (ME == 0) last = atomic_inc(b) == 1;
  barrier(LOCAL);
  if (last) a[ME] = b[ME + 1] + b[ME + 9];
}

KERNEL(last_group_sums_without_a_global_fence) {
  local bool last;
  b[ID + 1] = ID; // and
  barrier(LOCAL);
  if (ME == 0) last = atomic_inc(b) == 1;
  barrier(LOCAL);
  if (last) a[ME] = b[ME + 1]; // fault: in another work-group
}

KERNEL(a_failed_exchange_only_reads) {
  atomic_cmpxchg(b, 1, 2);
  a[ID] = *b;
}

// Inner arrays

KERNEL(past_a_row) {
  local int tile[3][4];
  tile[ME / 5][ME % 5] = 1; // fault: index 4 of an inner array, which has 4 elements, in the local variable tile
}

KERNEL(constant_index_past_a_row) {
  local int tile[2][4];
  if (ME == 0) tile[0][5] = 1; // fault: index 5 of an inner array
}

KERNEL(before_a_member) {
  Histogram h[2] = {0};
  a[ID] = h[1].bins[ME - 1]; // fault: index -1 of the member bins, which has 3 elements, in the private variable h
}

KERNEL(atomic_past_a_member) {
  atomic_inc(&((global Histogram *)a)->bins[ME % 4]); // fault: index 3 of the member bins
}

KERNEL(pointers_may_end_a_row_or_cross_it) {
  int rows[2][2] = {{1, 2}, {3, 4}};
  for (int *p = rows[0]; p != &rows[0][2]; p++) a[ID] += *p;
  a[ID] += (&rows[0][2])[-1] + ((int *)rows)[3] + ((global OpenEnded *)b)->items[ID];
}

KERNEL(fault_in_a_built_in_function) {
  vstore4((int4)1, ID + 1, a); // fault: offset 256 of the buffer of argument 0 (a)
}

// Asynchronous copies

KERNEL(strided_and_chained) {
  local int even[4], odd[4];
  global int *own = a + 8 * GROUP;
  event_t events[2];
  events[0] = async_work_group_strided_copy(even, own, 4, 2, 0);
  events[1] = async_work_group_strided_copy(odd, own + 1, 4, 2, events[0]);
  wait_group_events(2, events);
  events[0] = async_work_group_strided_copy(own + 1, even, 4, 2, 0);
  events[1] = async_work_group_strided_copy(own, odd, 4, 2, 0);
  wait_group_events(1, events + 1);
  wait_group_events(1, events);
  own[ME] += 1;
}

KERNEL(two_buffers_in_turn) {
  local int blocks[2][8];
  event_t next = async_work_group_copy(blocks[0], b, 8, 0);
  for (int i = 0; i < 4; i++) {
    wait_group_events(1, &next);
    if (i < 3) next = async_work_group_copy(blocks[(i + 1) % 2], b + 8 * i, 8, 0);
    a[ID] += blocks[i % 2][7 - ME];
  }
}

KERNEL(three_lanes_are_copied_as_four) {
  local int3 block[2];
  event_t e = async_work_group_copy(block, (global int3 *)b, 2, 0);
  wait_group_events(1, &e);
  a[ID] = block[1].z;
}

KERNEL(read_before_the_wait) {
  local int block[8];
  event_t e = async_work_group_copy(block, b, 8, 0); // fault: this asynchronous write of the local variable block
  barrier(LOCAL);
  a[ID] = block[ME]; // and
  wait_group_events(1, &e);
}

KERNEL(copy_without_a_barrier) {
  local int block[8];
  block[ME] = ID; // and
  event_t e = async_work_group_copy(a + 8 * GROUP, block, 8, 0); // fault: this asynchronous read
  wait_group_events(1, &e);
}

KERNEL(groups_copy_to_one_place) {
  local int block[8];
  block[ME] = ID + 1;
  barrier(LOCAL);
  event_t e = async_work_group_copy(a, block, 8, 0); // fault: in another work-group
  wait_group_events(1, &e);
}

KERNEL(copies_overlap) {
  local int block[8];
  event_t e = async_work_group_copy(block, b, 8, 0); // and
  e = async_work_group_copy(a + 8 * GROUP, block, 8, e); // fault: overlaps in the local variable block
  wait_group_events(1, &e);
}

KERNEL(copy_overruns) {
  local int block[8];
  event_t e = async_work_group_strided_copy(block, b, 8, 10, 0); // fault: out of bounds: a read of 284 bytes
  wait_group_events(1, &e);
}

KERNEL(copy_of_unset_memory) {
  local int block[8];
  if (ME < 7) block[ME] = 1;
  barrier(LOCAL);
  event_t e = async_work_group_copy(a + 8 * GROUP, block, 8, 0); // fault: from the local variable block.
  wait_group_events(1, &e);
}

KERNEL(one_work_item_copies) {
  local int block[8];
  event_t e = async_work_group_copy(block, b, 4, 0);
  if (ME == 2) async_work_group_copy(block + 4, b, 4, e); // fault: does not reach it
  wait_group_events(1, &e);
}

KERNEL(one_of_two_is_waited_for) {
  local int block[8];
  event_t first = async_work_group_copy(block, b, 4, 0);
  event_t second = async_work_group_copy(block + 4, b, 4, 0); // fault: without waiting
  wait_group_events(1, &first);
}

KERNEL(waits_differ) {
  local int block[8];
  event_t e[2] = {async_work_group_copy(block, b, 4, 0), async_work_group_copy(block + 4, b, 4, 0)};
  wait_group_events(1, e + ME % 2); // fault: other events
}

KERNEL(waits_twice) {
  local int block[8];
  event_t e = async_work_group_copy(block, b, 8, 0);
  wait_group_events(1, &e);
  wait_group_events(1, &e); // fault: invalid event: its copy has been waited for already
}

KERNEL(waits_for_no_copy) {
  event_t e = 0;
  wait_group_events(1, &e); // fault: invalid event: no asynchronous copy returned it
}

KERNEL(chains_to_an_unset_event) {
  local int block[8];
  event_t e;
  e = async_work_group_copy(block, b, 8, e); // fault: invalid event
  wait_group_events(1, &e);
}

// Faults that could pass for others, or for none

KERNEL(barrier_left_out) {
  local int mail[8];
  mail[ME] = ID; // fault: data race
  a[ID] = mail[7 - ME]; // and
}

KERNEL(past_a_vector) {
  int4 lanes = (int4)(1, 2, 3, 4);
  a[ID] = lanes[ME]; // fault: index 4 of a vector
}
