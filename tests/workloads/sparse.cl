/*!
[config]
name: sparse

[test]
name: sparse
kernel_name: sparse
dimensions: 1
global_size: 65536 0 0
local_size: 128 0 0
arg_in: 0 buffer int[65536] repeat 0
arg_in: 1 buffer int[786432] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 buffer int[786432] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 3 buffer int[65536] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 4 int 12
!*/

// A sparse matrix times a vector: gathers through an array of columns.
kernel void sparse(global int *out, global const int *values, global const int *columns,
                   global const int *vector, int each) {
  int row = get_global_id(0), rows = get_global_size(0), sum = 0;
  for (int i = 0; i < each; i++)
    sum += values[i * rows + row] * vector[(row + 37 * columns[i * rows + row]) & (rows - 1)];
  out[row] = sum;
}
