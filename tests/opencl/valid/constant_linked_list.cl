// Walks constants that point to each other, to themselves, to strings and to nothing.

/*!
[config]
name: constant_linked_list
dimensions: 1
global_size: 5 0 0

[test]
name: constant linked list
kernel_name: k
arg_out: 0 buffer int[5] 198 299 -1 299 -1
!*/

typedef struct __attribute__((packed)) Node {
  char weight;
  constant struct Node *next;
  constant char *name;
} Node;

constant Node ring[3] = {{1, &ring[1], "ab"}, {2, &ring[2], "abc" + 1}, {3, &ring[1], 0}};

kernel void k(global int *out) {
  constant Node *node = ring;
  for (size_t i = 0; i < get_global_id(0); i++) node = node->next;
  out[get_global_id(0)] = node->name ? 100 * node->weight + node->name[1] : -1;
}
